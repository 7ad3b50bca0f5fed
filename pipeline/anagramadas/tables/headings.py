"""The usual headings of a column of words, and of one of running text, folded."""

WORD_HEADINGS = ("word", "palabra", "words", "palabras", "form", "forma", "forms", "formas")
TEXT_HEADINGS = {
    "text": (
        *"text texto content contenido body cuerpo".split(),
        *"sentence oracion frase document documento".split(),
    )
}
