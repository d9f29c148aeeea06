"""What the three commands share: options, errors and tables."""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from measure.process import ToolError


def launch(main: Callable[[], bool]) -> int:
    """Exit status 0 if all held, 1 on a fault, 2 if nothing was measured."""
    try:
        return 0 if main() else 1
    except (ToolError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def folder(text: str) -> Path:
    """An option's path, made absolute since commands run elsewhere."""
    return Path(text).resolve()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def add_build_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--build", type=folder, default="build", metavar="DIR",
        help="refute's build folder (default: build)",
    )


def add_sample_options(parser: argparse.ArgumentParser, count: int) -> None:
    """Options of a command that tries seeded random inputs."""
    parser.add_argument("--seed", type=int, default=1,
                        help="number of the first input (default: 1)")
    parser.add_argument("--count", type=positive, default=count,
                        help=f"how many inputs (default: {count})")
    parser.add_argument("--jobs", type=positive, default=1,
                        help="inputs to work on at once (default: 1)")
    parser.add_argument("--keep", type=folder, metavar="DIR",
                        help="save the inputs that went wrong here")


def keep(directory: Path | None, name: str, text: str) -> None:
    if directory:
        directory.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown, aligned so that it also reads well in a terminal."""
    cells = [[str(cell).replace("|", "\\|") for cell in row]
             for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells)]
    cells.insert(1, ["-" * width for width in widths])
    return "".join(
        "| " + " | ".join(map(str.ljust, row, widths)) + " |\n"
        for row in cells
    )
