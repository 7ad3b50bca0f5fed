"""boggle sample, find and report, which make and read runs."""

from pathlib import Path
from typing import Annotated

import typer

from anagramadas.base.errors import input_error
from anagramadas.base.messages import _, ngettext
from anagramadas.base.notices import notify
from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, output_to, switch, valued

app = typer.Typer()

RUN_CORPUS_HELP = "The corpus to take frequencies from. Default: the run's own frequencies."
CountedFrequency = Annotated[
    float | None, valued("N", "Count only the words used at least this often per million.")
]


@app.command(epilog=example("anagramadas boggle sample --boards 1000000 --seed 1 -o runs/million"))
def sample(
    boards: Annotated[int, valued("N", "How many boards the run is to hold.")],
    output: flags.RunFolder,
    size: flags.Size = None,
    dice: Annotated[
        str | None, valued("NAME|FILE", f"{flags.DICE_SETS}. Default: the language's own.")
    ] = None,
    seed: flags.Seed = 0,
    no_words: Annotated[bool, switch("--no-words", "Keep only each board's totals.")] = False,
    min_length: flags.ShortestWord = 3,
    all_forms: flags.AllForms = False,
    engine: flags.Engine = "kernel",
    workers: flags.Workers = None,
    scheduler: flags.Scheduler = None,
    shard_size: Annotated[
        int | None, valued("N", "Boards in a shard. Default: up to 100,000 of 4x4.")
    ] = None,
    no_space_check: Annotated[
        bool, switch("--no-space-check", "Start even if the run seems too big for the disk.")
    ] = False,
    encoding: flags.Encoding = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Roll boards and find every word on them. Run it again to resume or extend the run."""
    from anagramadas.boggle.runs.sample import SampleOptions, sample_boards
    from anagramadas.shards.progress import showing_progress

    options = SampleOptions.among(
        locals() | {"words": not no_words, "check_space": not no_space_check}
    )
    with showing_progress(boards, _("boards")) as progress:
        run = sample_boards(options, progress)
    notify(
        ngettext(
            "{count} board is in {folder}.",
            "{count:,} boards are in {folder}.",
            run.boards_done,
            folder=output,
        )
    )


@app.command(
    epilog=example(
        "anagramadas boggle find runs/million --word verano --top 10",
        "anagramadas boggle find runs/million --min-words 30 --max-words 40 --min-frequency 1 \\",
        "    --clean --top 25 | anagramadas boggle print -i - --min-frequency 1 -o class.html",
    )
)
def find(
    run: Annotated[str, argument("The run's folder or URL.")],
    word: Annotated[
        list[str] | None, valued("WORD", "A word that must be on it. May be repeated.")
    ] = None,
    min_words: flags.MinWords = None,
    max_words: flags.MaxWords = None,
    min_frequency: CountedFrequency = None,
    clean: flags.CleanBoard = False,
    children: flags.Children = False,
    top: Annotated[int | None, valued("N", "Only the best N boards. Default: all.")] = None,
    output: flags.Output = None,
    corpus: Annotated[
        Path | None, valued("DIR", f"{RUN_CORPUS_HELP} --clean needs one too.")
    ] = None,
) -> None:
    """List the boards of a run that meet some conditions, the highest score first."""
    from anagramadas.boggle.runs.find import FindOptions, find_boards
    from anagramadas.boggle.runs.store import stored_paths

    options = FindOptions.among(locals())
    streams = flags.streams(locals(), *stored_paths(options.opened_run))
    streams.write(find_boards(options))


@app.command(
    epilog=example(
        "anagramadas boggle report runs/million runs/new -o report.html --tables figures"
    )
)
def report(
    runs: Annotated[list[str], argument("A run, or several to compare.")],
    output: Annotated[Path | None, output_to("FILE", "The HTML page.")] = None,
    tables: Annotated[
        Path | None, valued("DIR", "Write the report's tables into this folder.")
    ] = None,
    table_format: Annotated[str, valued("csv|parquet", "The format of --tables.")] = "csv",
    min_frequency: CountedFrequency = None,
    corpus: Annotated[Path | None, valued("DIR", RUN_CORPUS_HELP)] = None,
) -> None:
    """Sum up runs on one page that works offline."""
    from anagramadas.boggle.runs.report import ReportOptions, report_runs

    if output is None and tables is None:
        raise input_error("Say where the report goes: -o report.html, --tables DIR, or both.")
    options = ReportOptions.among(locals())
    report_runs(options)
