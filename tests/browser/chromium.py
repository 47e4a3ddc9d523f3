"""Finds and starts Chromium, for the tests and for the README's pictures."""

import os
import shutil

# Stands for a server on a home network: plain HTTP, and not a secure context as localhost is.
LAN_HOST = "yukon.test"

# This list replaces Playwright's own, and so repeats what that turns off for the network's sake.
# The address bar's pop-ups cost more to start than the page under test.
UNWANTED_FEATURES = (
    "AimEnabled,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,"
    "DestroyProfileOnBrowserClose,PaintHolding,SpareRendererForSitePerProcess,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup"
)

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    f"--disable-features={UNWANTED_FEATURES}",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]

PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 360}
LAPTOP = {"width": 1440, "height": 900}


async def launch_chromium(playwright):
    on_path = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = os.environ.get("YUKON_TEST_CHROMIUM") or next(on_path, None)
    return await playwright.chromium.launch(executable_path=path, args=FLAGS)
