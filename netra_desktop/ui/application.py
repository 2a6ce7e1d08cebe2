"""Starts the application, or hands the files to the one that is running."""

import gc
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from netra_desktop import __version__
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.recovery import check_in_background, is_damage
from netra_desktop.app.session import Session
from netra_desktop.app.settings import Settings
from netra_desktop.errors import explain
from netra_desktop.folders import user_folder
from netra_desktop.log import Public, catch_uncaught, logger
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.look.language import install_language
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.repairing import offer_repair
from netra_desktop.ui.single_instance import SingleInstance
from netra_desktop.ui.window_host import WindowHost

NEEDS_REPAIR = 3
"""The status with which the event loop ends when the library turns out to be damaged."""


class Application(QApplication):
    opened_with = Signal(list)

    def event(self, event: QEvent) -> bool:
        # macOS sends "open with" as an event, not as arguments.
        if isinstance(event, QFileOpenEvent):
            self.opened_with.emit([Path(event.file())])
        return super().event(event)


def _report_fault(session: Session, host: WindowHost, error: BaseException) -> None:
    """Handles an exception that nothing caught, on any thread. The work goes on, since all of it is saved."""
    if is_damage(error):
        session.loop.post(lambda: QApplication.exit(NEEDS_REPAIR))
    else:
        action = Action(tr("Copy details for support"), lambda: host.window.copy_support_details())
        session.loop.post(partial(_show_once, session.notices, tr_error(explain(error)), action))


def _show_once(notices: Notices, text: str, action: Action) -> None:
    """A new banner repaints the window, which would raise a fault in painting again."""
    if "fault" not in notices.current:
        notices.warn("fault", text, action)


def _run_window(application: Application, instance: SingleInstance, settings: Settings, files: Sequence[Path]) -> int:
    with ExitStack() as stack:
        try:
            session = Session(settings, QtMainLoop())
            stack.callback(session.close)
            host = WindowHost(session)
        except Exception as error:
            if is_damage(error):
                return NEEDS_REPAIR
            ask(None, tr_error(explain(error)), tr("Close"))
            return 1
        stack.callback(catch_uncaught(partial(_report_fault, session, host)))
        stack.callback(lambda: host.window.hide())
        for signal in (instance.received, application.opened_with):
            signal.connect(host.take_over)
            stack.callback(signal.disconnect, host.take_over)
        host.show()
        session.importer.add(files)
        stack.enter_context(check_in_background(session.loop, lambda: application.exit(NEEDS_REPAIR)))
        return application.exec()


def open_settings(path: Path) -> Settings:
    return Settings(QSettings(str(path), QSettings.Format.IniFormat))


def run(files: Sequence[Path]) -> int:
    application = Application(sys.argv[:1])
    application.setApplicationName("Netra Desktop")
    application.setDesktopFileName("netra-desktop")
    instance = SingleInstance(user_folder())
    if not instance.claim():
        instance.hand_over(files)
        return 0
    logger.info("The window of version %s starts", Public(__version__))
    settings = open_settings(user_folder() / "settings.ini")
    install_language(application, settings.language)
    apply_theme(application, settings.theme)
    # Looking through all the modules' objects for garbage would stall the window.
    gc.freeze()
    try:
        while (status := _run_window(application, instance, settings, files)) == NEEDS_REPAIR:
            if not offer_repair():
                return 1
        return status
    finally:
        instance.release()
