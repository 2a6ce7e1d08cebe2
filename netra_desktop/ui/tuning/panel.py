"""The fine-tuning panel: the lines that people have checked, one button, and the verdict."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QProgressBar, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.replacing import LineRow
from netra_desktop.app.tuning import TrainingLines, Tuning
from netra_desktop.training.job import FEWEST_LINES, Step, Verdict
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.language import duration
from netra_desktop.ui.look.widgets import ask, button, column, configured, label, row
from netra_desktop.ui.review.line_table import LineTable
from netra_desktop.ui.tuning.curves import Curves
from netra_desktop.ui.tuning.models_list import ModelsList, may_share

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
        if changes:
            words += ["", title]
            words += [tr("Before: {before}\nNow: {after}", before=each.before, after=each.after) for each in changes]
    return "\n".join(words)


class TuningPanel(QWidget):
    def __init__(self, tuning: Tuning, lines: TrainingLines, models: ModelsList, pictures: Pictures) -> None:
        super().__init__()
        self.tuning, self._lines = tuning, lines
        self._unloaded: Iterator[list[LineRow]] = iter(())
        self._loaded: list[LineRow] = []
        self._imported = 0
        self.table, self.models, self.curves = LineTable(pictures, tr("Use")), models, Curves()
        self.advice, self._time = label(wrap=True), label(role="quiet")
        self.whole = QCheckBox(tr("Train the whole network (hours without a graphics card)"))
        self.start, self.cancel = (
            button(tr("Start learning"), self._start, primary=True),
            button(tr("Cancel"), self.tuning.cancel),
        )
        self._bar = configured(QProgressBar(textVisible=False, maximum=1000), accessibleName=tr("Progress"))
        self.verdict = configured(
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
        self.table.lines.edited.connect(self._save_row)
        listen(self, tuning.stepped, self._stepped)
        listen(self, tuning.ended, self._ended)
        listen(self, lines.imported_changed, self.reload)

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self) -> None:
        self._unloaded, self._loaded = self._lines.by_page(), []
        self._imported = self._lines.imported_count()
        self.models.reload()
        self._load_more()

    def _load_more(self) -> None:
        """Loads a few pages at a time, so that a year's work does not freeze the window."""
        pages = list(islice(self._unloaded, PAGES_AT_ONCE))
        self._loaded += [row for rows in pages for row in rows]
        if len(pages) == PAGES_AT_ONCE:
            QTimer.singleShot(0, self, self._load_more)
        else:
            self.table.lines.fill(self._loaded)
            self._advise()

    def _save_row(self, row: LineRow) -> None:
        self._lines.save(row)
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
            advice = tr("Lines ready: {count}. You can go on working while it learns.", count=count)
            if count < GOOD_LINES:
                advice += " " + tr("With {limit}, from several documents, it learns much more.", limit=GOOD_LINES)
            self.advice.setText(advice)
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
            self._lines.import_from(Path(folder))

    def _export_lines(self) -> None:
        if may_share(self) and (folder := QFileDialog.getExistingDirectory(self, tr("Export lines…"))):
            self._lines.export_into(Path(folder))

    def _forget_imported(self) -> None:
        if ask(self, tr("Remove the lines that were imported from other PCs?"), tr("Remove"), tr("Cancel")) == 0:
            self._lines.remove_imported()
