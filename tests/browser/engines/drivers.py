"""Chromium and WebKit at phone size, through Selenium."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.command import Command

from tests.browser.chromium import QUIET, chromium_path
from tests.browser.table import PHONE
from tests.processes import required_program

# MiniBrowser's toolbar would keep its window wider than a phone.
SLIM_TOOLBAR = "button, entry { min-width: 0; margin: 0; padding: 0; border-width: 0; }"


class SeleniumDriver:
    def __init__(self, session):
        self.session = session

    def open(self, url):
        self.session.get(url)

    def call(self, function, *arguments):
        return self.session.execute_script(f"return ({function})(...arguments)", *arguments)

    def perform(self, actions):
        self.session.execute(Command.W3C_ACTIONS, {"actions": [mouse(actions)]})

    def picture(self):
        return self.session.get_screenshot_as_png()


class FingerDriver(SeleniumDriver):
    """Touches through DevTools, as ChromeDriver loses a finger that stays down between calls."""

    is_down = False

    def perform(self, actions):
        for action in actions:
            match action["type"]:
                case "pointerMove":
                    self.point = {"x": action["x"], "y": action["y"]}
                    if self.is_down:
                        self._touch("touchMove", self.point)
                case "pointerDown":
                    self._touch("touchStart", self.point)
                case "pointerUp":
                    self._touch("touchEnd")

    def _touch(self, kind, *points):
        self.is_down = bool(points)
        event = {"type": kind, "touchPoints": points}
        self.session.execute_cdp_cmd("Input.dispatchTouchEvent", event)


def mouse(actions):
    return {"type": "pointer", "id": "mouse", "actions": actions}


def debian_program(name, package):
    return required_program([name], f"This test needs {name}: apt install {package}")


def at_home_in(directory):
    """An environment in which a browser reads and writes none of the user's own files."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "WAYLAND_", "DBUS_"))}
    return {**kept, "HOME": str(directory)}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def chromium(directory):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium_path()
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for argument in ["--headless", offline, *QUIET]:
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it will not start as root otherwise
    screen = {"width": PHONE[0], "height": PHONE[1], "pixelRatio": 1, "touch": True}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    program = debian_program("chromedriver", "chromium-driver")
    service = webdriver.ChromeService(program, env=at_home_in(directory))
    with webdriver.Chrome(options, service) as session:
        yield FingerDriver(session)


@contextmanager
def virtual_screen(environment):
    xvfb, xdotool = debian_program("Xvfb", "xvfb"), debian_program("xdotool", "xdotool")
    command = [xvfb, "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with running(command, stdout=subprocess.PIPE, text=True) as server:
        environment = {**environment, "DISPLAY": f":{int(server.stdout.readline())}"}
        # With no window manager, the window under the pointer is the one that has focus.
        subprocess.run([xdotool, "mousemove", "2", "300"], env=environment, check=True)
        yield environment


@contextmanager
def webkit(directory):
    program = debian_program("WebKitWebDriver", "webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    style = directory / ".config/gtk-3.0/gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text(SLIM_TOOLBAR)
    # Without a graphics card, compositing is emulated and slow.
    plain = {**at_home_in(directory), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    with virtual_screen(plain) as environment:
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as session:
            toolbar = session.execute_script("return outerHeight - innerHeight")
            session.set_window_rect(0, 0, PHONE[0], PHONE[1] + toolbar)
            yield SeleniumDriver(session)
