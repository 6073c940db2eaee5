from simplex.saves.storage import MemoryStorage, StorageError


class CrashError(BaseException):
    """The page was closed in the middle of a change."""


class Cramped(MemoryStorage):
    """Storage with a quota, which can also be told to crash after some writes."""

    def __init__(self, quota=10**9):
        super().__init__()
        self.quota, self.writes_left, self.written = quota, None, 0

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def _count(self):
        if self.writes_left == 0:
            raise CrashError
        if self.writes_left:
            self.writes_left -= 1

    def set(self, key, text):
        self._count()
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key) + len(text)
        if growth > 0 and self.quota < 10**9 and self.used + growth > self.quota:
            raise StorageError
        self.written += len(text)
        super().set(key, text)

    def remove(self, key):
        self._count()
        super().remove(key)
