/** Three model-written days, as in examples/clues.csv. */

/** @type {[date: string, clues: [definition: string, hint: string][]][]} */
const DAYS = [
  [
    "2025-03-01",
    [
      ["Se paga antes de sentarse y crece con la calvicie", "ANDAR TE"],
      ["Llora con cualquier película", "TENIS MANTEL"],
      ["Al caer, vez tras vez, hace espuma", "7"],
      ["La hace el avión que no llega de un tirón", ""],
    ],
  ],
  [
    "2025-03-08",
    [
      ["Cuenta el mundo a la hora de comer", "CIENTO RÍO"],
      ["Aunque te tienen confuso, manda menos que el capitán", "8"],
      ["En la montaña se agradece aunque esté lleno", "FUEGO IR"],
      ["Lo gana el último que queda en pie", ""],
    ],
  ],
  [
    "2025-03-15",
    [
      ["Plantar cara", "FAN TARRO"],
      ["Cambia de mano y tiene una sola cara", "6"],
      ["Siempre se espera su vuelta tras el susto", "DRAMA LINDO"],
      ["Dar órdenes o echar al correo", ""],
    ],
  ],
];

export function exampleDay() {
  const [date, clues] = DAYS[0];
  return { date, clues: clues.map(([definition, hint]) => ({ definition, hint, answer: "" })) };
}

export function exampleSheet() {
  const lines = DAYS.flatMap(([date, clues]) => clues.map((clue) => [date, ...clue].join(";")));
  return new File([["fecha;definición;pista", ...lines].join("\n")], "ejemplo.csv");
}
