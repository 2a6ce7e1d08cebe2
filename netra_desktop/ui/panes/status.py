"""The status bar: how reading is getting on, and what does the reading."""

from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.ui.look.language import duration, tr
from netra_desktop.ui.look.widgets import having, label
from netra_desktop.ui.model.office import Office


class Status(QStatusBar):
    def __init__(self, office: Office) -> None:
        super().__init__(sizeGripEnabled=False)
        self._office, self._queue = office, office.queue
        self.words, self.errand, self.model = label(), label(), label(role="quiet")
        self.bar = having(QProgressBar(textVisible=False), maximumWidth=160, accessibleName=tr("Progress"))
        self.pause, self.cancel = QToolButton(), having(QToolButton(), text=tr("Cancel"))
        self.pause.clicked.connect(lambda: self._queue.set_paused(not self._queue.is_paused))
        self.cancel.clicked.connect(lambda: self._queue.cancel())
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(34)
        for widget in (self.bar, self.words, self.pause, self.cancel, self.errand):
            self.addWidget(widget)
        self.addPermanentWidget(self.model)
        office.queue.progressed.connect(self._show)
        office.desk.changed.connect(self._show)
        office.models.downloading.connect(self._downloading)
        self._show()

    def _downloading(self, share: float) -> None:
        self.errand.setText(tr("Downloading Netra: {percent}%", percent=round(100 * share)) if share < 1 else "")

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
        page = self._office.desk.page
        models = dict.fromkeys(
            part.split("@")[0]
            for line in (page.lines if page else ())
            for part in line.reading.model.split("+")
            if part
        )
        notes = [tr("Page read by {models}", models=" + ".join(models))] if models else []
        if queue.ready:
            notes.append(
                tr("Running on the processor (CPU)")
                if queue.ready.device is Device.CPU
                else tr("Running on the graphics card ({device})", device=queue.ready.device.upper())
            )
        self.model.setText(" · ".join(notes))
