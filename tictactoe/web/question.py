"""What one friend has asked of the other. There is one question at most, for one version."""

from __future__ import annotations

from typing import Literal

import msgspec
from msgspec import UnsetType
from starlette.exceptions import HTTPException

from ..rules.position import Mark

Kind = Literal["undo", "rematch"]
# What a request replies to: a question's number; None, nothing; UNSET, whatever is open.
Reply = int | None | UnsetType


class Question(msgspec.Struct, frozen=True):
    kind: Kind
    by: Mark
    number: int
    declined: bool = False


class Questions(msgspec.Struct):
    latest: Question | None = None
    asked: int = 0

    @property
    def open(self) -> Question | None:
        return None if self.latest and self.latest.declined else self.latest

    def agreed(self, kind: Kind, by: Mark, reply: Reply) -> bool:
        """Whether `by` agrees to the other's request. If not, it is a request of their own."""
        question = self.meant(reply)
        if question and question.kind != kind and isinstance(reply, int):
            raise HTTPException(409, f"that request is for the {question.kind}")
        if question and question.by is not by:
            # Two who ask for a rematch want the same. Two who ask for an undo do not.
            if question.kind == kind and (reply is not None or kind == "rematch"):
                return True
            if reply is None:
                raise HTTPException(409, "your friend asked first: answer that request")
        if not question or question.kind != kind:
            self.asked += 1
            self.latest = Question(kind, by, self.asked)
        return False

    def decline(self, by: Mark, reply: Reply) -> None:
        """Refuse the other's request, or withdraw one's own."""
        if reply is not None and (question := self.meant(reply)):
            refused = msgspec.structs.replace(question, declined=True)
            self.latest = None if question.by is by else refused

    def meant(self, reply: Reply) -> Question | None:
        """The open question. Refuses a reply to any other."""
        if isinstance(reply, int):
            if not self.latest or self.latest.number != reply:
                raise HTTPException(409, "the request was withdrawn")
            if self.latest.declined:
                raise HTTPException(409, "the request was declined")
        return self.open
