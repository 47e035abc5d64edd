"""A position in a file's text, which may still be arriving."""

import codecs
import json
import re
from io import BufferedReader, IncrementalNewlineDecoder

_CHUNK = 2**20


class Cursor:
    """Waits for more of the file only when told to, so that a pipe's writer gets each answer at once."""

    def __init__(self, file: BufferedReader) -> None:
        decoder = codecs.getincrementaldecoder(json.detect_encoding(file.peek(4)))("replace")
        self._decoder = IncrementalNewlineDecoder(decoder, translate=True)
        self._file = file
        self._text = ""
        self._at = 0
        self._ended = False
        self.line = 1
        self.column = 0

    def ahead(self, most: int) -> str:
        """What has arrived from here on: the rest of this line at least, but no more than `most`."""
        while len(text := self._text[self._at : self._at + most]) < most and "\n" not in text:
            if not self.wait():
                break
        return text

    def rest_of_line(self, most: int) -> str:
        return self.ahead(most).partition("\n")[0]

    def wait(self) -> bool:
        """Take in more of the file. False at its end."""
        if self._ended:
            return False
        data = self._file.read1(_CHUNK)
        self._ended = not data
        text = self._decoder.decode(data, final=self._ended) + ("\n" if self._ended else "")
        self._text, self._at = self._text[self._at :] + text, 0
        return True

    def advance(self, count: int) -> None:
        passed = self._text[self._at : self._at + count]
        self._at += len(passed)
        self.line += passed.count("\n")
        self.column = len(passed.rpartition("\n")[2]) + (0 if "\n" in passed else self.column)

    def advance_to(self, pattern: re.Pattern[str], overlap: int = 0) -> bool:
        """Go to where the pattern next matches, in at most `overlap` + 1 characters. False at the end."""
        while not (found := pattern.search(self._text, self._at)):
            self.advance(max(0, len(self._text) - self._at - overlap))
            if not self.wait():
                return False
        self.advance(found.start() - self._at)
        return True
