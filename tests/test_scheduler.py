from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.pipeline.scheduler import Scheduler, Task


@given(st.lists(st.integers(1, 5), min_size=1, max_size=5), st.integers(1, 4), st.randoms(), st.data())
def test_each_page_is_read_once_and_only_the_one_that_crashes_is_blamed(sizes, width, rng, data):
    pages = [Task(document, page) for document, size in enumerate(sizes) for page in range(size)]
    poison = data.draw(st.sampled_from([*pages, Task(0), None]))
    scheduler, running, read, blamed = Scheduler(), [], [], []
    for document in range(len(sizes)):
        scheduler.add(document)
    while scheduler.pages_left:
        while task := scheduler.start_next(width, rng.choice(pages)):
            running.append(task)
        assert sum(each.page is not None for each in running) <= width + 1
        if (task := running.pop(rng.randrange(len(running)))) == poison:
            blamed += [each for each in (task, *running) if scheduler.note_crash(each)]
            running.clear()
            for each in blamed:
                scheduler.remove(each.document)
        else:
            scheduler.finish(task)
            if task.page is None:
                scheduler.add(task.document, range(sizes[task.document]))
            else:
                read.append(task)
    assert blamed == ([poison] if poison else []) and len(set(read)) == len(read)
    assert set(read) >= {each for each in pages if not poison or each.document != poison.document}
