#!/usr/bin/env python3
"""Has the first release write every kind of file that it can, and records what it measures in each.

Usage: record.py BINARY, where BINARY is tway as built from commit 1a44dd6.
"""

import json
import os
import shutil
import subprocess
import sys

BINARY = os.path.abspath(sys.argv[1])
FORMATS = ["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "md", "feature"]
SHOP = "-m inputs/shop.pict"
TICKETS = "-m inputs/tickets.pict"
EVENTS = "--before login,pay"


def tway(line):
    return subprocess.run([BINARY, *line.split()], stdout=subprocess.PIPE, check=True).stdout


def record(line):
    result = json.loads(tway(line + " --json"))
    figures = {
        "command": line,
        "rows": result.get("rows"),
        "added_not_run": result.get("added_not_run"),
        "strengths": [{key: s[key] for key in ("t", "covered", "feasible")} for s in result["strengths"]],
    }
    print(json.dumps(figures), file=FIGURES)


def write(name, command, measures, formats=FORMATS):
    """Runs a command that ends in its output's flag, once for each format."""
    for extension in formats:
        path = f"written/{name}.{extension}"
        tway(f"{command} {path}")
        for measure in measures:
            record(measure.format(path))


def audits(model):
    return ["audit {} " + model, "audit {}"]


os.chdir(os.path.dirname(os.path.abspath(__file__)))
shutil.rmtree("written", ignore_errors=True)
os.mkdir("written")
with open("figures.jsonl", "w") as FIGURES:
    write("awkward", "generate inputs/awkward.pict -o", audits("-m inputs/awkward.pict"))
    write("classes", "generate inputs/tickets.pict -o", audits(TICKETS))
    write("class-names", "generate inputs/tickets.pict --class-names -o", audits(TICKETS), ["csv"])
    write("boundaries", "generate inputs/tickets.pict --boundaries -o", audits(TICKETS), ["csv"])
    write("extended", "generate inputs/shop.pict --extend inputs/legacy.csv -o", audits(SHOP) + ["audit {} --basis planned " + SHOP])
    write("only-new", "generate inputs/shop.pict --extend inputs/legacy.csv --only-new -o", ["audit {} --basis planned " + SHOP], ["csv"])
    write("free", "generate inputs/shop.pict --mark-free -o", audits(SHOP))
    write("drawn", f"sample {SHOP} -n 8 -o", audits(SHOP))
    write("weighted", f"sample {SHOP} -n 8 --weighted -o", audits(SHOP), ["csv"])
    write("stratified", "sample inputs/legacy.csv -n 12 --stratify OS -o", audits(SHOP), ["csv", "xlsx"])
    write("reduced", f"reduce inputs/legacy.csv {SHOP} --keep TC-002 --keep TC-003 -o", audits(SHOP))
    write("dropped", f"reduce inputs/legacy.csv {SHOP} --dropped", audits(SHOP), ["csv"])
    write("next", f"diagnose inputs/legacy.csv {SHOP} --next", ["audit {} --basis planned " + SHOP, "audit inputs/legacy.csv {} " + SHOP])
    write("events", f"sequence generate --events login,=search,add,pay,logout {EVENTS} -o", ["sequence audit {} " + EVENTS])
    write("ordered", f"sequence generate {SHOP} -t 2 -o", ["sequence audit {} -t 2 " + SHOP, "audit {} " + SHOP])
    write("own-order", "sequence generate -m inputs/order.pict -t 2 -o", ["sequence audit {} -t 2 -m inputs/order.pict"], ["csv", "json"])
    write("drafted", "infer inputs/legacy.csv -o", ["audit inputs/legacy.csv -m {}"], ["pict"])
    write("drafted-awkward", "infer written/awkward.json -o", ["audit written/awkward.json -m {}"], ["pict"])
    write("drafted-classes", "infer inputs/orders.csv --bins 3 -o", ["audit inputs/orders.csv -m {}"], ["pict"])
    write("from-draft", "generate written/drafted-classes.pict -o", audits("-m written/drafted-classes.pict"), ["csv", "xlsx"])
