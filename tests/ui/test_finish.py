import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QTextEdit,
)

import netra_desktop
from netra_desktop.errors import NetraError
from netra_desktop.export.register_workbook import ANSWERS, COLUMN_TITLES
from netra_desktop.fields.titles import FIELD_TITLES
from netra_desktop.ui import launch
from netra_desktop.ui.dialogs.preferences import Preferences
from netra_desktop.ui.look.language import CONTEXT
from netra_desktop.ui.look.theme import DARK, apply_theme, colours

WORDED = {
    "tr",
    "NetraError",
    "PasswordError",
    "ProcessDiedError",
    "RefusedSizeError",
    "DamagedPageError",
    "DamagedLibraryError",
    "Objection",
}


def wordings():
    for table in (FIELD_TITLES, COLUMN_TITLES, ANSWERS):
        yield from table.values()
    for path in Path(netra_desktop.__file__).parent.rglob("*.py"):
        if "cli" not in path.parts[-2:] and path.stem not in ("launch", "single_instance"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if (
                    isinstance(node, ast.Call)
                    and getattr(node.func, "id", "") in WORDED
                    and node.args
                    and getattr(node.args[0], "value", "")
                    and isinstance(node.args[0], ast.Constant)
                ):
                    yield node.args[0].value


def test_every_wording_is_translated_with_its_values(language):
    pairs = [(each, QCoreApplication.translate(CONTEXT, each)) for each in wordings()]
    assert len(pairs) > 300
    assert [a for a, b in pairs if a == b or set(re.findall("{.*?}", a)) != set(re.findall("{.*?}", b))] == []


def test_shortcuts_are_distinct_and_leave_the_khmer_layout_alone(clerk):
    keys = [each.toString() for action in clerk.window.commands.values() for each in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert not [each for each in keys if "Ctrl+Alt" in each or re.fullmatch(r"(Shift\+)?.", each)]


def test_every_control_has_a_name(clerk):
    kinds = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
    controls = [each for kind in kinds for each in clerk.window.findChildren(kind) if each.window() is clerk.window]
    qts_own = [
        each
        for each in controls
        if isinstance(each, QHeaderView) or each.objectName() or isinstance(each.parent(), (*kinds, QSpinBox))
    ]
    assert [
        each
        for each in controls
        if each not in qts_own and not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def test_settings_and_layout_are_remembered(clerk, qapp):
    key = clerk.seed(["a"])
    clerk.do("overlay")
    clerk.do("settings")
    dialog = clerk.dialog(Preferences)
    dialog.choices["theme"].setCurrentIndex(2)
    dialog.go.click()
    assert colours() == DARK
    apply_theme(qapp, "light")
    clerk.restart()
    clerk.wait(lambda: clerk.editor.key == key)
    assert clerk.session.settings.theme == "dark" and clerk.window.commands["overlay"].isChecked()


def test_the_windows_process_loads_nothing_heavy():
    code = "import sys, netra_desktop.cli.main, netra_desktop.ui.window; "
    code += "print({'torch', 'onnxruntime', 'cv2', 'pymupdf'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have all that Qt needs")
def test_a_missing_system_library_is_named(monkeypatch):
    monkeypatch.setattr(launch, "_loads", lambda name: name != "libEGL.so.1")
    with pytest.raises(NetraError, match="sudo apt install libegl1"):
        launch.require_system_libraries(with_screen=False)
