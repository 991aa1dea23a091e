"""Run a Moving AI scenario file, and check each length against the published one."""

import argparse
import json

from ...scenarios import Benchmark, Trial, read_map, read_scenarios, summary
from ...solvers import SOLVERS
from .. import SOLVED, UNSOLVED, inputs, options, show_progress

_ROW = "{:>6} {:>11} {:>11} {:>11} {:>11} {:>9} {:>10}  {}"
_TITLES = _ROW.format("line", "start x,y", "goal x,y", "published", "found", "visited", "time", "").rstrip()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="the .map file")
    parser.add_argument("scenarios", metavar="SCEN", help="its .scen file")
    parser.add_argument("--solver", default="shortest", metavar="NAME", help=f"one of: {', '.join(SOLVERS)}")
    options.add_heuristic(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a scenario")
    parser.epilog = "exit status: 0 every length matched, 1 some did not, 2 bad input"


def run(args: argparse.Namespace) -> int:
    with inputs.naming(args.scenarios):
        scenarios = read_scenarios(inputs.read_bytes(args.scenarios))
    with inputs.naming(args.map):
        layers = read_map(inputs.read_bytes(args.map))
    runs: list[Trial] = []
    with inputs.naming(args.scenarios):
        benchmark = Benchmark(layers, scenarios, "" if args.map == "-" else args.map)
        try:
            for each in benchmark.run(args.solver, **options.heuristic_settings(args)):
                show_progress("")
                if not runs and not args.json:
                    print(_TITLES)
                print(json.dumps(each.record()) if args.json else _line(each), flush=True)
                runs.append(each)
                show_progress(f"{len(runs):,} of {len(scenarios):,} scenarios")
        finally:
            show_progress("")
    if not args.json:
        print(summary(runs))
    return SOLVED if all(each.matches for each in runs) else UNSOLVED


def _line(run: Trial) -> str:
    scenario = run.scenario
    ends = (f"{col},{row}" for row, col in (scenario.start, scenario.goal))
    lengths = (
        "no path" if length is None else f"{length:.2f}" for length in (scenario.published, run.length)
    )
    time, mark = f"{run.seconds * 1000:.1f} ms", "" if run.matches else "differs"
    return _ROW.format(scenario.line, *ends, *lengths, run.visited, time, mark).rstrip()
