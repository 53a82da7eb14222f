"""Firefox at phone size. Debian has no geckodriver, so this speaks WebDriver BiDi to it."""

import json
from base64 import b64decode
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tests.browser.engines.drivers import at_home_in, mouse, running
from tests.browser.engines.phone import wait_for
from tests.browser.table import PHONE
from tests.processes import required_program

PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # whatever else would call home finds no address
    "toolkit.telemetry.enabled": False,
}


class BidiDriver:
    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())  # nothing is subscribed to, so this is the answer
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def call(self, function, *arguments):
        outcome = self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform(self, actions):
        self.send("input.performActions", context=self.tab, actions=[mouse(actions)])

    def picture(self):
        return b64decode(self.send("browsingContext.captureScreenshot", context=self.tab)["data"])


@contextmanager
def firefox(directory):
    advice = "This test needs Firefox: apt install firefox-esr"
    program = required_program(["firefox-esr", "firefox"], advice)
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    (directory / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", directory, "--remote-debugging-port", "0"]
    announced = directory / "WebDriverBiDiServer.json"
    with running(command, env={**at_home_in(directory), "MOZ_CRASHREPORTER_DISABLE": "1"}):
        address = json.loads(wait_for(lambda: announced.exists() and announced.read_text(), 90))
        url = f"ws://127.0.0.1:{address['ws_port']}/session"
        with closing(create_connection(url, timeout=90, suppress_origin=True)) as socket:
            driver = BidiDriver(socket)
            screen = {"width": PHONE[0], "height": PHONE[1]}
            driver.send("browsingContext.setViewport", context=driver.tab, viewport=screen)
            yield driver
