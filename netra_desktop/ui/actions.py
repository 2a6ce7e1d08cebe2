"""Every command, with its menu, icon and keys.

No shortcut is a bare letter or holds Ctrl+Alt: the Khmer layout types with both.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QApplication

from netra_desktop.app.language import tr
from netra_desktop.library.summary import Stage
from netra_desktop.ui.canvas.view import Fit
from netra_desktop.ui.clipboard import copy_table
from netra_desktop.ui.dialogs.help import show_about, show_shortcuts

if TYPE_CHECKING:
    from netra_desktop.ui.window import MainWindow

ALWAYS, DOCUMENT, PAGE, LINE = range(4)
"""What must be open or selected for a command to be enabled."""


class Command(NamedTuple):
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    needs: int = ALWAYS
    icon: str = ""


MAIN_TOOLS = "add folder export | undo redo | doubtful | previous # next > review pages register tuning"
PAGE_TOOLS = "zoom_in zoom_out fit whole_page | image overlay side_by_side | draw turn corners"
ARRANGING_TOOLS = "split_here | page_earlier page_later move_pages | turn_left turn | drop_pages"
ARRANGING_WITH_TEXT = "split_here drop_pages move_pages"
LIST_MENU = "export send rename refile mark_checked approve history group retry stop read_document delete"
LINE_MENU = (
    "accept_all ignore_mark edit_in_place read_line split merge earlier later turn_box delete_line region copy_table"
)
TOOLS_WITH_TEXT = "doubtful review pages register tuning add export"
"""The tools that show their words. In a narrow window the last lose them first."""
CHOICES = ("image overlay side_by_side", "review pages register tuning")


def menus(window: "MainWindow") -> dict[str, list[Command | None]]:
    """Each menu's commands. None is a separator."""
    session, view = window.session, window.review_view
    files, documents, page = window.file_commands, window.document_commands, session.page_commands
    pages, lists = window.arranging, (session.lists, session.thumbnails)
    return {
        tr("File"): [
            Command("add", tr("Add files…"), files.add_files, "Ctrl+O", icon="add"),
            Command("folder", tr("Add a folder…"), files.add_folder, "Ctrl+Shift+O", icon="folder"),
            Command(
                "paste",
                tr("Paste files or a picture"),
                lambda: files.add_data(QApplication.clipboard().mimeData()),
                "Ctrl+V Ctrl+Shift+V",
            ),
            None,
            Command("export", tr("Export…"), window.export, "Ctrl+E", icon="export"),
            Command("export_register", tr("Export the register…"), window.export_register),
            None,
            Command("send", tr("Send to another PC…"), window.handover.send),
            Command("receive", tr("Open work from another PC…"), window.handover.receive),
            None,
            Command("back_up", tr("Back up the library…"), files.back_up),
            Command("restore", tr("Restore from a backup…"), files.restore),
            None,
            Command("settings", tr("Settings…"), window.show_settings, "Ctrl+,"),
            Command("quit", tr("Quit"), window.close, "Ctrl+Q"),
        ],
        tr("Edit"): [
            Command("undo", tr("Undo"), session.editor.undo, "Ctrl+Z", icon="undo"),
            Command("redo", tr("Redo"), session.editor.redo, "Ctrl+Y Ctrl+Shift+Z", icon="redo"),
            None,
            Command("search", tr("Search the library"), window.start_search, "Ctrl+F F3", icon="search"),
            Command("replace", tr("Find and replace"), window.find_and_replace, "Ctrl+H", PAGE),
            Command("copy_text", tr("Copy the page's text"), window.copy_page_text, "Ctrl+Shift+C", PAGE),
            Command(
                "copy_table",
                tr("Copy the table"),
                partial(copy_table, session.editor, session.notices),
                "Ctrl+Shift+T",
                PAGE,
            ),
        ],
        tr("Line"): [
            Command("doubtful", tr("Next doubtful"), window.review_next, "F8", icon="doubtful"),
            Command("every_line", tr("Stop at every line"), view.bar.every_line.toggle),
            Command("accept_all", tr("Accept all like this…"), window.alike.accept_all, "Ctrl+Return Ctrl+Enter", LINE),
            Command("ignore_mark", tr("Ignore this mark on every page…"), window.alike.ignore_mark, "", LINE),
            Command("other", tr("Take the other reading"), view.take_other_reading, "F4", PAGE),
            Command("edit_in_place", tr("Edit on the page"), view.canvas.edit_in_place, "F2", LINE),
            Command("read_line", tr("Read the line again"), page.read_line_again, "F5", LINE),
            None,
            Command("draw", tr("Draw a box"), window.toggle_drawing, "F6", PAGE, "draw"),
            Command("region", tr("Make the region a line"), window.region_to_line, "Shift+F6", PAGE),
            Command("turn_box", tr("Turn the box"), page.turn_box, "Ctrl+F9", LINE),
            Command("split", tr("Split at the cursor"), lambda: page.split_line(view.cursor_place), "F7", LINE),
            Command("merge", tr("Merge with the next line"), page.merge_with_next, "Shift+F7", LINE),
            Command("earlier", tr("Move earlier in the order"), partial(page.shift_line, -1), "Alt+Up", LINE),
            Command("later", tr("Move later in the order"), partial(page.shift_line, 1), "Alt+Down", LINE),
            Command("delete_line", tr("Delete the box"), page.delete_line, "Alt+Del", LINE),
        ],
        tr("Page"): [
            Command("previous", tr("Previous page"), partial(session.review.turn_pages, -1), "PgUp", icon="previous"),
            Command("next", tr("Next page"), partial(session.review.turn_pages, 1), "PgDown", icon="next"),
            None,
            Command("turn", tr("Turn right"), partial(pages.turn, 1), "F9", DOCUMENT, "turn"),
            Command("turn_left", tr("Turn left"), partial(pages.turn, -1), "Shift+F9", DOCUMENT, "turn_left"),
            Command("corners", tr("Adjust the corners…"), window.adjust_corners, "", PAGE, "corners"),
            Command("read_page", tr("Read the page again"), page.read_page_again, "Shift+F5", PAGE),
            None,
            Command("split_stack", tr("Split as suggested"), pages.apply_suggestion, "F12", DOCUMENT),
            Command("split_here", tr("Begin a new document"), pages.split, "Shift+F12", DOCUMENT, "cut"),
            Command(
                "page_earlier", tr("Move the page earlier"), partial(pages.shift, -1), "Alt+Left", DOCUMENT, "earlier"
            ),
            Command("page_later", tr("Move the page later"), partial(pages.shift, 1), "Alt+Right", DOCUMENT, "later"),
            Command(
                "move_pages",
                tr("Move to another document…"),
                partial(pages.move_to_another, *lists),
                "Ctrl+M",
                DOCUMENT,
                "folder",
            ),
            Command("drop_pages", tr("Drop pages"), pages.drop, "", DOCUMENT, "bin"),
        ],
        tr("Document"): [
            Command("rename", tr("Rename…"), documents.rename),
            Command("refile", tr("Case and tags…"), documents.refile, "Ctrl+T"),
            Command("group", tr("Join into one document"), documents.join, "Ctrl+G"),
            None,
            Command("mark_checked", tr("Mark as checked"), partial(documents.set_stage, Stage.CHECKED), "Ctrl+L"),
            Command("approve", tr("Approve"), partial(documents.set_stage, Stage.APPROVED), "Ctrl+Shift+L"),
            Command("send_back", tr("Mark as to check"), partial(documents.set_stage, Stage.TO_CHECK)),
            Command("history", tr("History…"), window.history.show_history, "Ctrl+Shift+H"),
            None,
            Command("define_kind", tr("Define a new kind…"), window.define_kind, "", PAGE),
            Command("kinds", tr("Your kinds…"), window.show_kinds),
            None,
            Command("retry", tr("Try again"), documents.retry),
            Command("stop", tr("Stop reading"), documents.stop),
            Command("read_document", tr("Read unchecked lines again"), documents.read_again),
            None,
            Command("delete", tr("Delete"), documents.delete),
            Command("bin", tr("Bin…"), partial(documents.show_bin, *lists)),
        ],
        tr("View"): [
            Command("review", tr("Review"), partial(window.show_view, "review"), "Ctrl+F1", icon="review"),
            Command("pages", tr("Pages"), partial(window.show_view, "pages"), "Ctrl+F4", icon="pages"),
            Command("register", tr("Register"), partial(window.show_view, "register"), "Ctrl+F2", icon="register"),
            Command("tuning", tr("Learning"), partial(window.show_view, "tuning"), "Ctrl+F3", icon="tuning"),
            Command("days_work", tr("The day's work…"), window.history.show_days_work),
            None,
            Command("image", tr("Picture"), partial(window.show_page_as, "image"), icon="image"),
            Command("overlay", tr("Text over the picture"), partial(window.show_page_as, "overlay"), icon="overlay"),
            Command(
                "side_by_side", tr("Side by side"), partial(window.show_page_as, "side_by_side"), icon="side_by_side"
            ),
            None,
            Command("zoom_in", tr("Zoom in"), partial(view.canvas.zoom_by, 1.25), "Ctrl++ Ctrl+=", icon="zoom_in"),
            Command("zoom_out", tr("Zoom out"), partial(view.canvas.zoom_by, 0.8), "Ctrl+-", icon="zoom_out"),
            Command("fit", tr("Fit the width"), partial(view.canvas.fit, Fit.WIDTH), "Ctrl+0", icon="fit"),
            Command(
                "whole_page", tr("Whole page"), partial(view.canvas.fit, Fit.PAGE), "Ctrl+9 F11", icon="whole_page"
            ),
        ],
        tr("Help"): [
            Command(
                "shortcuts", tr("Keyboard shortcuts"), lambda: show_shortcuts(window, window.commands.values()), "F1"
            ),
            Command("sample", tr("Try a sample page"), session.importer.add_sample),
            Command("support", tr("Copy details for support"), window.copy_support_details),
            Command("about", tr("About"), lambda: show_about(window)),
        ],
    }
