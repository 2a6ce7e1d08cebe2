"""One window for each library. A second launch passes its files through a local socket that only the user can open."""

import hashlib
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from netra_desktop.errors import NetraError

PATIENCE_SECONDS = 15


class SingleInstance(QObject):
    received = Signal(list)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._name = f"netra-desktop-{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]}"
        self._lock, self._server = QLockFile(str(folder / "window.lock")), QLocalServer(self)
        # Stale only when its process has gone, however long it has been held.
        self._lock.setStaleLockTime(0)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def claim(self) -> bool:
        # A power cut leaves an empty lock, or one with a process id that is in use again. One that is held stays.
        if not self._lock.tryLock(0):
            self._lock.removeStaleLockFile()
        # On a full disk the lock cannot be written, and the window must still open to say so.
        if (
            not (self._lock.isLocked() or self._lock.tryLock(0))
            and self._lock.error() == QLockFile.LockError.LockFailedError
        ):
            return False
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def hand_over(self, files: Sequence[Path]) -> None:
        socket, deadline = QLocalSocket(), time.monotonic() + PATIENCE_SECONDS
        # The first launch may still be starting.
        while time.monotonic() < deadline:
            socket.connectToServer(self._name)
            if socket.waitForConnected(1000):
                socket.write(json.dumps([str(each) for each in files]).encode() + b"\n")
                while socket.bytesToWrite() and socket.waitForBytesWritten(1000 * PATIENCE_SECONDS):
                    pass
                socket.disconnectFromServer()
                return
            time.sleep(0.2)
        raise NetraError("Netra Desktop is already open, but does not answer.")

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()

        def read() -> None:
            if socket.canReadLine():
                with suppress(ValueError, TypeError):
                    self.received.emit([Path(each) for each in json.loads(bytes(socket.readLine().data()))])
                socket.deleteLater()

        socket.readyRead.connect(read)
        read()
