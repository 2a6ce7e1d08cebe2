"""Runs a model's parts on the chosen device, and on the CPU from the moment that a GPU fails."""

import threading
from functools import partial
from pathlib import Path

from netra_desktop.document.images import Floats
from netra_desktop.log import driver_message, logger
from netra_desktop.runtime.cpu import cpu_runner
from netra_desktop.runtime.devices import Device, Part, Runner, choose_device


class Engine:
    def __init__(self, device: Device = Device.AUTO, threads: int = 0) -> None:
        """Uses every core if no `threads` are given."""
        self.device, self.threads = choose_device(device), threads
        self._runners: dict[tuple[Path, Part, Device], Runner] = {}
        self._loading, self._gpu = threading.Lock(), threading.Lock()

    @property
    def batch_scale(self) -> int:
        """A CPU is quickest on batches that fit its cache, a GPU on a whole page."""
        return 1 if self.device is Device.CPU else 16

    def runner(self, folder: Path, part: Part) -> Runner:
        if self.device is Device.CPU:
            self._load(folder, part, Device.CPU)
        return partial(self._run, folder, part)

    def _load(self, folder: Path, part: Part, device: Device) -> Runner:
        with self._loading:
            if (folder, part, device) not in self._runners:
                if device is Device.CPU:
                    self._runners[folder, part, device] = cpu_runner(folder, part, self.threads)
                else:
                    from netra_desktop.runtime.gpu import torch_runner

                    self._runners[folder, part, device] = torch_runner(folder, part, device.value)
            return self._runners[folder, part, device]

    def _run(self, folder: Path, part: Part, *inputs: Floats) -> Floats:
        if (device := self.device) is not Device.CPU:
            try:
                # Apple's backend cannot be used from two threads at once.
                with self._gpu:
                    return self._load(folder, part, device)(*inputs)
            # torch reports driver faults and a full GPU as RuntimeError.
            except RuntimeError as error:
                logger.warning("Falling back from %s to the CPU (%s)", device, driver_message(error), exc_info=error)
                self.device = Device.CPU
        return self._load(folder, part, Device.CPU)(*inputs)
