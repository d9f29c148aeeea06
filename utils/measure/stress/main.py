"""Tries refute on random programs, oversized code and large projects."""

import argparse

from measure.stress.csmith import try_safe, try_unsafe
from measure.stress.project import measure_projects
from measure.stress.random_ir import try_module
from measure.stress.scale import measure_shapes
from measure.stress.shapes import SHAPE_NAMES
from measure.stress.trials import run_trials
from measure.tool import (
    add_build_option, add_sample_options, folder, positive,
)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    tools = parser.add_subparsers(dest="tool", required=True)

    def tool(name: str, purpose: str) -> argparse.ArgumentParser:
        result = tools.add_parser(name, help=purpose, description=purpose)
        add_build_option(result)
        return result

    csmith = tool("csmith", "expect no witness in safe random programs")
    add_sample_options(csmith, count=100)
    csmith.add_argument("--no-safe-math", action="store_true",
                        help="use programs that may fail, and expect no "
                        "failure at a proved site")

    add_sample_options(tool("llvm-stress", "expect no crash on random IR"),
                       count=100)

    scale = tool("scale", "measure oversized code, and a tenth of it")
    scale.add_argument("--shape", choices=SHAPE_NAMES, action="append",
                       help="may be repeated (default: all)")
    scale.add_argument("--seconds", type=positive, default=60,
                       help="cap on a compile's CPU time (default: 60)")
    scale.add_argument("--megabytes", type=positive, default=2048,
                       help="cap on a compile's heap (default: 2048)")
    scale.add_argument("--keep", type=folder, metavar="DIR",
                       help="save the generated files here")

    project = tool("project", "scan a project, and one ten times as large")
    project.add_argument("--files", type=positive, default=500,
                         help="size of the smaller project (default: 500)")
    return parser.parse_args()


def main() -> bool:
    arguments = _parse_arguments()
    match arguments.tool:
        case "csmith":
            trial = try_unsafe if arguments.no_safe_math else try_safe
            return run_trials(arguments, trial, ".c")
        case "llvm-stress":
            return run_trials(arguments, try_module, ".ll")
        case "scale":
            return measure_shapes(arguments)
        case _:
            return measure_projects(arguments)
