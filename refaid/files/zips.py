"""Reading from a zip, as workbooks and .rosz files are, without trusting the sizes that it claims."""

import io
import zipfile
import zlib

from refaid import limits
from refaid.refusal import Refusal

UNZIPPED_BYTES = 4 * limits.FILE_BYTES
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


class Zip:
    """A damaged one raises any of ZIP_FAULTS. `remedy` is what to tell the referee if it is too large."""

    def __init__(self, name: str, data: bytes, remedy: str) -> None:
        self._name, self._remedy = name, remedy
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._room = UNZIPPED_BYTES
        # The other methods unpack without bound in one read, and no spreadsheet or army builder uses them.
        methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        self.members = [member.filename for member in self._archive.infolist() if member.compress_type in methods]

    def opening(self, member: str, length: int) -> bytes:
        with self._archive.open(member) as file:
            return file.read(length)

    def read(self, member: str) -> bytes:
        """The limit is on all that is read, so a member that is read twice counts twice."""
        data = self.opening(member, self._room + 1)
        self._room -= len(data)
        if self._room < 0:
            limit = f"{UNZIPPED_BYTES // 1_000_000} MB"
            raise Refusal(f"{self._name} is over the limit of {limit} once it is unzipped. {self._remedy}")
        return data
