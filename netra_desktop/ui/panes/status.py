"""The status bar: how reading is getting on, and what does the reading."""

from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.models import Models
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.runtime.devices import Device
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.language import duration
from netra_desktop.ui.look.widgets import ShortLabel, configured


class Status(QStatusBar):
    def __init__(self, queue: ReadingQueue, editor: Editor, models: Models) -> None:
        super().__init__(sizeGripEnabled=False)
        self._queue, self._editor = queue, editor
        self.words, self.download, self.model = ShortLabel(), ShortLabel(), ShortLabel(role="quiet")
        self.bar = configured(QProgressBar(textVisible=False), maximumWidth=160, accessibleName=tr("Progress"))
        self.pause, self.cancel = QToolButton(), configured(QToolButton(), text=tr("Cancel"))
        self.pause.clicked.connect(lambda: self._queue.set_paused(not self._queue.is_paused))
        self.cancel.clicked.connect(lambda: self._queue.cancel_all())
        self.setContentsMargins(8, 0, 8, 0)
        self.setFixedHeight(28)
        for widget in (self.bar, self.words, self.pause, self.cancel, self.download):
            self.addWidget(widget)
        self.addPermanentWidget(self.model)
        listen(self, queue.progressed, self._show)
        listen(self, editor.changed, self._show)
        listen(self, models.downloading, self._downloading)
        self._show()

    def _downloading(self, share: float) -> None:
        self.download.setText(tr("Downloading Netra: {percent}%", percent=round(100 * share)) if share < 1 else "")

    def _show(self) -> None:
        queue, left = self._queue, self._queue.pages_left
        words = tr("Pages left to read: {count}", count=left)
        if queue.seconds_left and not queue.is_paused:
            words += " · " + tr("about {time}", time=duration(queue.seconds_left))
        self.words.setText(words)
        self.bar.setRange(0, queue.pages_done + left)
        self.bar.setValue(queue.pages_done)
        self.pause.setText(tr("Resume") if queue.is_paused else tr("Pause"))
        for widget in (self.bar, self.words, self.pause, self.cancel):
            widget.setVisible(left > 0)
        page = self._editor.page
        models = dict.fromkeys(
            part.split("@")[0]
            for line in (page.lines if page else ())
            for part in line.reading.model.split("+")
            if part
        )
        self.model.setToolTip(tr("Page read by {models}", models=" + ".join(models)) if models else "")
        if queue.reader:
            self.model.setText(
                tr("Running on the processor (CPU)")
                if queue.reader.device is Device.CPU
                else tr("Running on the graphics card ({device})", device=queue.reader.device.upper())
            )
