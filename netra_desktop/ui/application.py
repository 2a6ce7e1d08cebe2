"""Starts the application, or hands the files to the one that is running."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from netra_desktop.errors import explain
from netra_desktop.folders import user_folder
from netra_desktop.library.scratch import clear_scratch
from netra_desktop.ui.look.language import install_language, tr, worded
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.model.settings import Settings
from netra_desktop.ui.repairing import check_in_background, is_damage, offer_repair
from netra_desktop.ui.single_instance import SingleInstance

NEEDS_REPAIR = 3
"""The status with which the event loop ends when the library turns out to be damaged."""


class Application(QApplication):
    opened_with = Signal(list)

    def event(self, event: QEvent) -> bool:
        # macOS sends "open with" as an event, not as arguments.
        if isinstance(event, QFileOpenEvent):
            self.opened_with.emit([Path(event.file())])
        return super().event(event)


def _run_window(application: Application, instance: SingleInstance, settings: Settings, files: Sequence[Path]) -> int:
    from netra_desktop.ui.model.office import Office
    from netra_desktop.ui.window import MainWindow

    def on_uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if is_damage(error):
            application.exit(NEEDS_REPAIR)
        else:
            usual_hook(kind, error, trace)

    with ExitStack() as stack:
        try:
            office = Office(settings)
            stack.callback(clear_scratch, office.library.folder)
            stack.callback(office.close)
            window = MainWindow(office)
        except Exception as error:
            if is_damage(error):
                return NEEDS_REPAIR
            ask(None, worded(explain(error)), tr("Close"))
            return 1
        usual_hook, sys.excepthook = sys.excepthook, on_uncaught
        stack.callback(setattr, sys, "excepthook", usual_hook)
        stack.callback(window.hide)
        for signal in (instance.received, application.opened_with):
            signal.connect(window.take_over)
            stack.callback(signal.disconnect, window.take_over)
        window.show()
        office.importer.add(files)
        stack.enter_context(check_in_background(office.courier, lambda: application.exit(NEEDS_REPAIR)))
        return application.exec()


def run(files: Sequence[Path]) -> int:
    application = Application(sys.argv[:1])
    application.setApplicationName("Netra Desktop")
    application.setDesktopFileName("netra-desktop")
    instance = SingleInstance(user_folder())
    if not instance.claim():
        instance.hand_over(files)
        return 0
    settings = Settings(user_folder() / "settings.ini")
    install_language(application, settings.language)
    apply_theme(application, settings.theme)
    try:
        while (status := _run_window(application, instance, settings, files)) == NEEDS_REPAIR:
            if not offer_repair():
                return 1
        return status
    finally:
        instance.release()
