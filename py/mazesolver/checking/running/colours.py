"""What a student's code gets for colorama or termcolor. Colour may be all that shows its path."""

import sys
from types import SimpleNamespace
from typing import Any, NoReturn

PACKAGES = frozenset({"colorama", "termcolor"})
_NAMES = "BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE"


def _codes(**numbers: int) -> SimpleNamespace:
    return SimpleNamespace(**{name: f"\x1b[{number}m" for name, number in numbers.items()})


def _colours(black: int) -> SimpleNamespace:
    plain = {name: black + at for at, name in enumerate(_NAMES)}
    light = {f"LIGHT{name}_EX": number + 60 for name, number in plain.items()}
    return _codes(**plain, **light, RESET=black + 9)


def init(autoreset: bool = False, **_options: object) -> None:
    if autoreset:
        write = sys.stdout.write  # Each run has a stream of its own.
        vars(sys.stdout)["write"] = lambda text: write(text + Style.RESET_ALL if "\x1b" in text else text)


def colored(text: object, color: str = "", on_color: str = "", attrs: object = None) -> str:
    def code(table: SimpleNamespace, name: str | None) -> str:
        colour = str(name).upper().rpartition("_")[2]
        return str(getattr(table, f"LIGHT{colour}_EX" if "light" in str(name) else colour, ""))

    return f"{code(Fore, color)}{code(Back, on_color)}{text}{Style.RESET_ALL}"


def cprint(text: object, color: str = "", on_color: str = "", attrs: object = None, **options: Any) -> None:
    print(colored(text, color, on_color), **options)


def __getattr__(name: str) -> NoReturn:
    """The rest of those packages is missing as any other package is, and so is not the program's fault."""
    raise AttributeError(name) if name.startswith("_") else ModuleNotFoundError(name=f"colorama.{name}")


Fore, Back, Style = _colours(30), _colours(40), _codes(RESET_ALL=0, BRIGHT=1, DIM=2, NORMAL=22)
deinit = reinit = just_fix_windows_console = init
