"""Runs pip until it opens the archive argv[1], copies that to argv[2], and ends there.

pip knows the user's index, proxy and certificates. But it has no command that only fetches a
source archive: `pip download` goes on to install the archive's build tools and run them.
"""

import os
import runpy
import shutil
import sys

archive, destination = sys.argv[1:3]
del sys.argv[1:3]
found = False


def take_archive(event, arguments):
    global found
    if event == "open" and not found:
        path, _, flags = arguments
        if os.path.basename(str(path)) == archive and not flags & (os.O_WRONLY | os.O_RDWR):
            found = True
            shutil.copyfile(path, destination)
            os._exit(0)


sys.addaudithook(take_archive)
runpy.run_module("pip", run_name="__main__", alter_sys=True)
