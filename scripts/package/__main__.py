"""Builds the native libraries of some platforms, and packs all that have been built so far.

The packages for C, Godot, Unity, Dart and Swift go to target/package/out. It publishes nothing.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import build
import pack
from platforms import PLATFORMS, host

parser = argparse.ArgumentParser("python3 scripts/package", description=__doc__)
parser.add_argument(
    "platforms",
    nargs="*",
    default=[host()],
    metavar="PLATFORM",
    help=f"any of {', '.join(PLATFORMS)}; by default this machine's",
)
only = parser.add_mutually_exclusive_group()
only.add_argument("--only", choices=["c", "godot"], help="build one library; all but Godot use c")
only.add_argument("--pack", action="store_true", help="build nothing")
parser.add_argument("--tag", help="fail unless this is the version, with a v before it")
args = parser.parse_args()
os.chdir(Path(__file__).resolve().parents[2])
if args.tag not in (None, f"v{pack.VERSION}"):
    parser.error(f"the tag is {args.tag}, but the version is {pack.VERSION}")
for name in set(args.platforms) - set(PLATFORMS):
    parser.error(f"unknown platform {name}: expected one of {', '.join(PLATFORMS)}")
try:
    for name in [] if args.pack else args.platforms:
        if args.only != "godot":
            build.c_library(PLATFORMS[name])
        # The addon names no library for the simulator.
        if args.only != "c" and name != "ios-simulator":
            build.godot_library(PLATFORMS[name])
except (subprocess.CalledProcessError, FileNotFoundError) as error:
    sys.exit(f"scripts/package: {error}")
pack.everything()
