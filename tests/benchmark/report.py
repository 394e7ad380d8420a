"""The figures as Markdown, each beside its target."""

import os
import platform
import re
from math import ceil
from pathlib import Path
from statistics import median

FRAME_MS, FIRST_VISIT_MS = 8, 150
# What counts as none: the resolution of each method.
IDLE_PERCENT, GROWTH_MIB, SLOWER = 0.05, 1, 1.05

SCENES = {
    "default": "Default size",
    "4k": "4K, scale 1",
    "4k-2": "4K, scale 2",
    "engine": "While Stockfish thinks",
    "ply-20": "Ply 20",
    "ply-2000": "Ply 2,000",
}
# The heading, the samples that it is taken from, and how.
FIGURES = {
    "launch": ("Launch, ms", "launch", median),
    "median": ("Drag median, ms", "drag", median),
    "p95": ("Drag p95, ms", "drag", lambda samples: p95(samples)),
    "pss": ("PSS, MiB", "pss", median),
    "idle": ("Idle CPU, %", "idle", median),
}


def p95(samples):
    return sorted(samples)[ceil(0.95 * len(samples)) - 1]


def number(value):
    return f"{value:,.{0 if value >= 200 else 1 if value >= 10 else 2}f}"


def table(title, header, rows):
    if rows:
        print(f"\n## {title}\n")
        for row in header, ["---"] * len(header), *rows:
            print("|", " | ".join(map(str, row)), "|")


def machine(measured, loads, rounds, seconds):
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cores = len(os.sched_getaffinity(0))
    print("# Touchmove's speed\n")
    print(f"- {cpu[1] if cpu else platform.machine()}, {cores} cores, {memory:.0f} GiB")
    print(f"- {platform.freedesktop_os_release()['PRETTY_NAME']}, Xvfb with openbox")
    print(f"- {measured}")
    print(f"- Load average: {loads[0]:.2f} before, {max(loads):.2f} at most, {loads[-1]:.2f} after")
    print(f"- Rounds: {rounds}, in {seconds:.0f} s")


def figure_of(subject, name):
    _, source, statistic = FIGURES[name]
    samples = subject and subject.samples[source]
    return statistic(samples) if samples else None


def comparison(subjects):
    rows, notes = [], []
    for name, subject in subjects.items():
        row = [name, f"{subject.board.square:.0f}" if subject.board else "missing"]
        if other := subject.samples["drag square"]:
            row[1] += f" (drag: {median(other):.0f})"
        for figure, (_, source, _) in FIGURES.items():
            value = figure_of(subject, figure)
            failed = subject.causes.keys() & {source, "start"}
            row.append(number(value) if value is not None else "missing" if failed else "")
        launches = subject.samples["launch"]
        spread = launches and f"{min(launches):,.0f} to {max(launches):,.0f} ({len(launches)})"
        rows.append([*row, spread or ""])
        notes += [f"- {name}, {figure} failed: {why}" for figure, why in subject.causes.items()]
        notes += [f"- {name}: {subject.program.note}"] * bool(subject.program.note)
    headings = [heading for heading, *_ in FIGURES.values()]
    table("From outside", ["Program", "Square, px", *headings, "Launch range (starts)"], rows)
    if notes:
        print("", *notes, sep="\n")


def gestures(scenes, causes):
    rows = []
    for name, title in SCENES.items():
        if samples := scenes.get(name):
            times = [
                " / ".join(number(statistic(samples[gesture])) for statistic in (median, p95, max))
                for gesture in ("press", "release")
            ]
            cpu = " / ".join(number(median(samples[key])) for key in ("press cpu", "release cpu"))
            rows.append([title, samples["square"][0], *times, cpu, len(samples["press"])])
    header = ["Scene", "Square, px", "Press to highlights", "Release to ruling"]
    header += ["Median CPU: press / release", "Samples"]
    table("Gestures: median / p95 / max, in ms", header, rows)
    if games := scenes.get("games"):
        rows = [
            ["Resident memory, MiB", *(f"{mib:.1f}" for mib in games["rss"])],
            ["Python's allocated blocks", *games["python"]],
            ["Qt objects and scene items", *games["qt"]],
        ]
        table("Games in one window", ["", "After 10 to warm up", "50 more", "100 more"], rows)
    if causes:
        print("", *(f"- {name} failed: {why}" for name, why in causes.items()), sep="\n")


def targets(subjects, scenes, causes):
    rows = [*_outside_targets(subjects), *_inside_targets(scenes)]
    failed = [*causes, *(name for name, subject in subjects.items() if subject.causes)]
    rows += [[name, "missing: see above", "", "not judged"] for name in failed]
    table("Targets", ["Figure", "Measured", "Target", "Result"], rows)


def _judged(title, value, limit, unit):
    verdict = "met" if value <= limit else "**missed**"
    return [title, f"{value:.2f}{unit}", f"at most {limit:g}{unit}", verdict]


def _outside_targets(subjects):
    for title, figure, name, other, limit in (
        ("Launch, to the bare board", "launch", "touchmove", "bare", 1.5),
        ("Drag median, to the bare board", "median", "touchmove", "bare", 1.1),
        ("Drag p95, to the bare board", "p95", "touchmove", "bare", 1.1),
        ("Drag median, to xboard (an aim)", "median", "touchmove", "xboard", 1),
        ("Drag p95, to xboard (an aim)", "p95", "touchmove", "xboard", 1),
        ("PSS, to the bare board", "pss", "touchmove", "bare", 1.35),
        ("Launch, to an earlier release", "launch", "touchmove", "earlier", 1.05),
        ("Launch with 1,000 earlier games, to none", "launch", "archive", "touchmove", SLOWER),
    ):
        ours, theirs = (figure_of(subjects.get(each), figure) for each in (name, other))
        if ours and theirs:
            yield _judged(title, ours / theirs, limit, " ×")
    for title, name, limit in (
        ("Idle CPU", "touchmove", IDLE_PERCENT),
        ("Idle CPU with a clock", "clock", 1),
    ):
        if (share := figure_of(subjects.get(name), "idle")) is not None:
            yield _judged(title, share, limit, "%")


def _inside_targets(scenes):
    for gesture in "press", "release":
        for name in "default", "4k", "4k-2", "engine":
            if name in scenes:
                title = f"{SCENES[name]}: {gesture}, p95"
                yield _judged(title, p95(scenes[name][gesture]), FRAME_MS, " ms")
        if {"ply-20", "ply-2000"} <= scenes.keys():
            ratio = median(scenes["ply-2000"][gesture]) / median(scenes["ply-20"][gesture])
            yield _judged(f"Ply 2,000 to ply 20: {gesture}, median", ratio, 1.5, " ×")
    for place, samples in scenes.get("places", {}).items():
        yield _judged(f"First visit to {place}", median(samples), FIRST_VISIT_MS, " ms")
    if games := scenes.get("games"):
        growth = games["rss"][-1] - games["rss"][0]
        yield _judged("Growth over 100 games", growth, GROWTH_MIB, " MiB")
