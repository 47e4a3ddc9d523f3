"""Run as a program, with a folder and a package: installs the package from conda-forge."""

import asyncio
import os
import sys


async def install(folder: str, package: str) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, folder, show_progress=True)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(*sys.argv[1:]))
    except Exception as error:
        print(" ".join(str(error).split()), flush=True)
        status = 1
    os._exit(status)  # rattler's threads can crash an orderly exit.
