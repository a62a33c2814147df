"""The search's knobs, for the scripts that tune them."""

import argparse
import json
import random
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def read_knobs() -> tuple[dict[str, float], dict[str, int]]:
    """The values and the steps in the engine's table."""
    rows = re.findall(r'\{"(\w+)", (\d+), (\d+)\}', (ROOT / "engine/kernel/knobs.hpp").read_text())
    values = {name: float(value) for name, value, _ in rows}
    return values, {name: int(step) for name, _, step in rows}


def random_shifts(steps: dict[str, int], seed: int) -> dict[str, int]:
    draw = random.Random(seed)
    return {name: draw.choice((-step, step)) for name, step in steps.items()}


def both_sides(values: dict[str, float], shifts: dict[str, int]) -> list[dict[str, float]]:
    """The values with the shifts, and with their opposites."""
    return [
        {name: values[name] + sign * shift for name, shift in shifts.items()} for sign in (1, -1)
    ]


def as_text(values: dict[str, float]) -> str:
    return " ".join(f"{name}={round(value)}" for name, value in values.items())


def with_knobs(program: str, values: dict[str, float]) -> list[str]:
    return ["env", f"OUTFLANK_KNOBS={as_text(values)}", program]


def tuning_build(program: str) -> str:
    """A normal build ignores the knobs, and would tune them on noise."""
    asked = [*with_knobs(program, {"nothing": 0}), "--version"]
    if "is no knob" not in subprocess.run(asked, capture_output=True, text=True).stderr:
        raise argparse.ArgumentTypeError(f"{program} is not a build of the preset `tuning`")
    return program


def run_parser(description: str) -> argparse.ArgumentParser:
    """With the options that every tuning run has."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("state", type=Path, help="the file that keeps the run")
    parser.add_argument("--outflank", type=tuning_build, default=f"{ROOT}/build-tuning/outflank")
    return parser


def save_state(path: Path, state: object) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_text(json.dumps(state, indent=2))
    unfinished.replace(path)
