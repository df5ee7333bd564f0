"""Each command from start to exit, on the demo and on the site."""

import shutil

from benchmarks.measuring import HARLD, state, time_commands

SENTENCE = "The mouse ran under the keyboard of the organ, near the bank of the river."


def run(options):
    demo, terms = options.scratch / "demo", options.scratch / "terms.txt"
    terms.write_text("food\nfruit\napple\napple juice\ndrink\nbread\ncheese\n", encoding="utf-8")

    def cold_demo():
        shutil.rmtree(demo, ignore_errors=True)
        return [[*HARLD, "demo", "--no-serve", "--out", demo]]

    _time("`--help`", options.repeats, lambda: [[*HARLD, "--help"]])
    _time("`demo --no-serve`", options.repeats, cold_demo)
    for place, site in (("demo", demo), ("site", options.site)):
        for name, *arguments in (
            ("show", "mouse"),
            ("query", "senses"),
            ("export", "links"),
            ("export", "senses"),
            ("wsd", SENTENCE),
            ("taxonomy", terms, "--root", "food"),
            ("releases",),
            ("validate",),
        ):
            title = f"{name} {arguments[0]}" if name == "export" else name
            command = [*HARLD, name, site, *arguments]
            repeats = 1 if name == "validate" else options.repeats
            _time(f"`{title}`, {place}", repeats, lambda command=command: [command])


def _time(title, repeats, commands):
    runs = time_commands(repeats, commands)
    state(title, runs.wall, "s", runs)
