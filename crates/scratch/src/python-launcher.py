"""Runs a script with the workspace's root first on the import path.

An assignment to PYTHONPATH in the command would do the same, but differs by shell and outlasts a PowerShell statement.
Usage: python python-launcher.py WORKSPACE SCRIPT [ARG...]
"""

import os
import sys
import types


def launch(workspace: str, script: str) -> None:
    del sys.argv[:2]
    here = os.path.dirname(os.path.realpath(script))
    sys.path[:] = [workspace] + [folder for folder in sys.path if os.path.realpath(folder) != here]
    # A module of its own, so that pickle, unittest and multiprocessing find the script as `__main__`.
    main = types.ModuleType("__main__")
    main.__file__ = script
    sys.modules["__main__"] = main
    try:
        with open(script, "rb") as file:
            source = file.read()
        exec(compile(source, script, "exec"), vars(main))
    except Exception as error:
        # Without this function's frame.
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)


launch(sys.argv[1], sys.argv[2])
