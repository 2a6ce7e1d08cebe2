"""The fine-tuning panel: the lines that people have checked, one button, and the verdict."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QProgressBar, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.replacing import LineRow
from netra_desktop.app.tuning import TrainingLines, Tuning
from netra_desktop.training.job import FEWEST_LINES
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.language import duration
from netra_desktop.ui.look.widgets import Scrolling, ask, button, column, configured, container, label, row, set_style
from netra_desktop.ui.review.line_table import LineTable, gather
from netra_desktop.ui.tuning import progress
from netra_desktop.ui.tuning.chart import Chart
from netra_desktop.ui.tuning.models_list import ModelsList, may_share
from netra_desktop.ui.tuning.verdict import GOOD_LINES, account, details, headline


class TuningPanel(QWidget):
    def __init__(self, tuning: Tuning, lines: TrainingLines, models: ModelsList, pictures: Pictures) -> None:
        super().__init__()
        self.tuning, self._lines, self.models = tuning, lines, models
        self._imported = 0
        self.table = LineTable(pictures, tr("Use"))
        self.advice, self._time = label(wrap=True), label(role="quiet")
        self.start, self.cancel = (
            button(tr("Start learning"), self._start, primary=True),
            button(tr("Cancel"), self.tuning.cancel),
        )
        self._bar = configured(QProgressBar(textVisible=False, maximum=1000), accessibleName=tr("Progress"))
        self.headline, self.account = label(wrap=True), label(wrap=True)
        self.errors = Chart(tr("Wrong letters in a hundred"))
        self.show_details = QCheckBox(tr("Show details"))
        right = column(
            label(tr("Learn from them"), "heading"),
            self.advice,
            row(self.start, self.cancel, self._bar, self._time, None),
            *(self.headline, self.account, self.errors),
            row(self.show_details, None, models.back),
            self._make_details(),
            None,
        )
        left = column(label(tr("Lines that people have corrected or confirmed"), "heading", wrap=True), self.table)
        self._scroll = Scrolling(right)
        layout = row(left, self._scroll, margin=12, spacing=18)
        layout.setStretch(0, 5)
        layout.setStretch(1, 4)
        self.setLayout(layout)
        self.table.lines.edited.connect(self._save_row)
        listen(self, tuning.stepped, self._show_run)
        listen(self, tuning.ended, self._show_run)
        listen(self, tuning.ended, self._advise)
        listen(self, lines.imported_changed, self.reload)
        self._show_run()

    def _make_details(self) -> QWidget:
        """What is for whoever looks after the office's PCs."""
        self.whole = QCheckBox(tr("Train the whole network (hours without a graphics card)"))
        self.losses = Chart(tr("Loss"))
        self.details = configured(QPlainTextEdit(readOnly=True), accessibleName=tr("Result"), minimumHeight=140)
        self._forget = button(tr("Remove imported lines"), self._forget_imported)
        sharing = row(button(tr("Import lines…"), self._import_lines), button(tr("Export lines…"), self._export_lines))
        made = container(column(self.whole, self.details, self.losses, self.models, sharing, self._forget))
        made.hide()
        self.show_details.toggled.connect(made.setVisible)
        self.show_details.toggled.connect(lambda: QTimer.singleShot(0, self, self._reveal_details))
        return made

    def _reveal_details(self) -> None:
        self._scroll.verticalScrollBar().setValue(self.show_details.y())

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self) -> None:
        self._imported = self._lines.imported_count()
        self.models.reload()
        gather(self, self._lines.by_page(), self._show_lines)

    def _show_lines(self, rows: list[LineRow]) -> None:
        self.table.lines.fill(rows)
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
        self.tuning.start(whole=self.whole.isChecked())
        self._show_run()
        self._advise()

    def _show_run(self) -> None:
        steps, verdict, seconds = self.tuning.steps, self.tuning.verdict, self.tuning.seconds_left
        share = steps[-1].share_done if steps else 0
        self._bar.setValue(round(1000 * share))
        if seconds is None:
            self._time.setText(tr("Preparing…"))
        else:
            self._time.setText(tr("about {time}", time=duration(seconds)) if share < 1 else tr("Comparing…"))
        self.errors.show_series(progress.errors(steps))
        self.losses.show_series(progress.losses(steps))
        for chart in (self.errors, self.losses):
            chart.setVisible(bool(steps))
        if verdict:
            self.headline.setText(headline(verdict))
            set_style(self.headline, "role", "good" if verdict.is_better else "doubt")
            self.account.setText(account(verdict))
            self.details.setPlainText(details(verdict))
        for each in (self.headline, self.account, self.details):
            each.setVisible(verdict is not None)

    def _import_lines(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Import lines…")):
            self._lines.import_from(Path(folder))

    def _export_lines(self) -> None:
        if may_share(self) and (folder := QFileDialog.getExistingDirectory(self, tr("Export lines…"))):
            self._lines.export_into(Path(folder))

    def _forget_imported(self) -> None:
        if ask(self, tr("Remove the lines that were imported from other PCs?"), tr("Remove"), tr("Cancel")) == 0:
            self._lines.remove_imported()
