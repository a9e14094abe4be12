"""A real server in its own process."""

import re
import subprocess

import httpx

from .helpers import COMMAND, ENV, TESTS


class Server:
    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, 0
        self.start()

    def start(self):
        words = ["serve", "--no-browser", "--data", self.folder, "--port", self.port, *self.flags]
        words = [*COMMAND, *map(str, words)]
        self.process = subprocess.Popen(
            words, env=ENV, cwd=TESTS, stdout=subprocess.PIPE, text=True
        )
        self.url, self.port = re.search(r"http://.*:(\d+)/", self.process.stdout.readline()).group(
            0, 1
        )
        self.http = httpx.Client(base_url=self.url + "api/", trust_env=False, timeout=30)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def create(self, **settings):
        game = self.http.post("games", json=settings).raise_for_status().json()
        return game["id"], game["token"]

    def join(self, id):
        return self.http.post(f"games/{id}/join").raise_for_status().json()["token"]

    def state(self, id):
        return self.http.get(f"games/{id}").raise_for_status().json()

    def post(self, id, token, what, **body):
        body = body if "version" in body else {**body, "version": self.state(id)["version"]}
        headers = {"Authorization": f"Bearer {token}"}
        return self.http.post(f"games/{id}/{what}", json=body, headers=headers)

    def play(self, id, tokens, moves):
        for move in moves.split():
            row, col = map(int, move.split(","))
            token = tokens["XO".index(self.state(id)["turn"]) % len(tokens)]
            self.post(id, token, "moves", row=row, col=col).raise_for_status()
