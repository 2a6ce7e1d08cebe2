"""The fine-tuning panel: the lines that people have checked, one button, and the verdict."""

import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QProgressBar, QWidget

from netra_desktop.document import edits
from netra_desktop.folders import user_folder
from netra_desktop.training.job import FEWEST_LINES, Step, Verdict
from netra_desktop.ui.look.language import duration, tr
from netra_desktop.ui.look.widgets import ask, button, column, having, label, row
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.review.line_table import LineTable, Row
from netra_desktop.ui.tuning.curves import Curves
from netra_desktop.ui.tuning.models_list import ModelsList, may_share
from netra_desktop.ui.tuning.session import Tuning
from netra_desktop.workers import errands

GOOD_LINES = 100
PAGES_AT_ONCE = 40


def verdict_words(verdict: Verdict) -> str:
    own, general = (verdict.own_before, verdict.own_after), (verdict.general_before, verdict.general_after)
    words = [
        tr("The new model is better, and is now in use.")
        if verdict.is_better
        else tr("The new model is not better, so nothing was changed."),
        tr(
            "Of {lines} of your lines that it had not seen, {before} needed a fix before and {after} do now.",
            lines=own[0].lines,
            before=own[0].wrong_lines,
            after=own[1].wrong_lines,
        ),
        tr(
            "Of {lines} hard general lines, {before} needed a fix before and {after} do now.",
            lines=general[0].lines,
            before=general[0].wrong_lines,
            after=general[1].wrong_lines,
        ),
    ]
    for title, changes in ((tr("Got better:"), verdict.improved), (tr("Got worse:"), verdict.worsened)):
        words += ["", title] * bool(changes) + [
            tr("Before: {before}\nNow: {after}", before=each.before, after=each.after) for each in changes
        ]
    return "\n".join(words)


class TuningPanel(QWidget):
    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self.tuning = office, Tuning(office)
        self._unloaded: list[tuple[int, int]] = []
        self._loaded: list[Row] = []
        self._imported = 0
        self.table, self.models, self.curves = LineTable(office.pictures, tr("Use")), ModelsList(office), Curves()
        self.advice, self._time = label(wrap=True), label(role="quiet")
        self.whole = QCheckBox(tr("Train the whole network (hours without a graphics card)"))
        self.start, self.cancel = (
            button(tr("Start learning"), self._start, primary=True),
            button(tr("Cancel"), self.tuning.cancel),
        )
        self._bar = having(QProgressBar(textVisible=False, maximum=1000), accessibleName=tr("Progress"))
        self.verdict = having(
            QPlainTextEdit(readOnly=True, placeholderText=tr("The result appears here.")), accessibleName=tr("Result")
        )
        self._forget = button(tr("Remove imported lines"), self._forget_imported)
        sharing = row(
            button(tr("Import lines…"), self._import_lines),
            button(tr("Export lines…"), self._export_lines),
            self._forget,
            None,
        )
        left = column(label(tr("Lines that people have corrected or confirmed"), "heading"), self.table, sharing)
        running = row(self.start, self.cancel, self._bar, self._time, None)
        right = column(
            label(tr("Learn from them"), "heading"),
            self.advice,
            self.whole,
            running,
            self.curves,
            self.verdict,
            self.models,
        )
        layout = row(left, right, margin=14, spacing=18)
        layout.setStretch(0, 5)
        layout.setStretch(1, 4)
        self.setLayout(layout)
        self.table.lines.edited.connect(self._keep_row)
        self.tuning.stepped.connect(self._stepped)
        self.tuning.ended.connect(self._ended)

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self) -> None:
        self._office.desk.keep_typing()
        self._unloaded, self._loaded = self._office.library.pages_with("trainable"), []
        self._imported = sum(1 for _ in user_folder("lines").glob("[!.]*/*.txt"))
        self.models.reload()
        self._load_more()

    def _load_more(self) -> None:
        """A few pages at a time, so that a year's work does not freeze the window."""
        for key in (PageKey(*self._unloaded.pop()) for _ in self._unloaded[:PAGES_AT_ONCE]):
            page = self._office.ledger.page(key)
            self._loaded += [
                Row(key, line, line.text, not line.left_out_of_training)
                for line in (page.lines if page else ())
                if line.is_trainable
            ]
        if self._unloaded:
            QTimer.singleShot(0, self, self._load_more)
        else:
            self.table.lines.fill(self._loaded)
            self._advise()

    def _keep_row(self, row: Row) -> None:
        if (page := self._office.ledger.page(row.key)) and (line := page.line(row.line.id)):
            retyped = edits.with_text(line, row.text)
            line = line if retyped == line else edits.confirmed(retyped, self._office.desk.signature())
            self._office.desk.history.change(
                tr("Typing"), {row.key: edits.put_line(page, replace(line, left_out_of_training=not row.ticked))}
            )
        self._advise()

    def _advise(self) -> None:
        count, running = self._imported + sum(row.ticked for row in self.table.lines.rows), self.tuning.is_running
        if count < FEWEST_LINES:
            self.advice.setText(
                tr(
                    "Lines ready: {count}. Correct or confirm {more} more to begin.",
                    count=count,
                    more=FEWEST_LINES - count,
                )
            )
        else:
            better = tr("With {limit}, from several documents, it learns much more.", limit=GOOD_LINES) * (
                count < GOOD_LINES
            )
            self.advice.setText(
                tr("Lines ready: {count}. You can go on working while it learns.", count=count) + " " + better
            )
        self.start.setText(tr("Resume learning") if self.tuning.can_resume and not running else tr("Start learning"))
        self.start.setEnabled(count >= FEWEST_LINES and not running)
        self._forget.setVisible(self._imported > 0)
        for each in (self.cancel, self._bar, self._time):
            each.setVisible(running)

    def _start(self) -> None:
        self.curves.clear()
        self.verdict.clear()
        self._bar.setValue(0)
        self._time.setText(tr("Preparing…"))
        self.tuning.start(whole=self.whole.isChecked())
        self._advise()

    def _stepped(self, step: Step) -> None:
        self.curves.add(step)
        self._bar.setValue(round(1000 * step.share_done))
        if self.tuning.seconds_left is not None:
            self._time.setText(
                tr("about {time}", time=duration(self.tuning.seconds_left)) if step.share_done < 1 else tr("Comparing…")
            )

    def _ended(self, verdict: Verdict | None) -> None:
        self.verdict.setPlainText(verdict_words(verdict) if verdict else "")
        self._advise()

    def _import_lines(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Import lines…")):
            self._office.run_errand(errands.import_lines, Path(folder), done=lambda _: self.reload())

    def _export_lines(self) -> None:
        if may_share(self) and (folder := QFileDialog.getExistingDirectory(self, tr("Export lines…"))):
            office, target = self._office, Path(folder) / f"netra-lines-{datetime.now():%Y-%m-%d-%H%M%S}"
            office.run_errand(
                errands.export_lines,
                office.library.folder,
                office.ledger.passwords,
                target,
                done=lambda _: office.say("lines", tr("Saved {name}.", name=target)),
            )

    def _forget_imported(self) -> None:
        if ask(self, tr("Remove the lines that were imported from other PCs?"), tr("Remove"), tr("Cancel")) == 0:
            shutil.rmtree(user_folder("lines"))
            self.reload()
