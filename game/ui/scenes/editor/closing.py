"""Leaving the editor. A maze is called kept only once it is on disk, or else the player can save it."""

from collections.abc import Callable, Mapping

from game.i18n.translations import _, explain
from game.ui.scene import Scene
from game.ui.scenes.common.dialog import Dialog
from game.ui.scenes.common.waiting import wait_for
from game.ui.scenes.editor.draft import Draft

Command = Callable[[], object]


class Closing:
    def __init__(
        self, editor: Scene, draft: Draft, ways_to_save: Callable[[], Mapping[str, Command]]
    ) -> None:
        self._app, self._editor, self._draft, self._ways_to_save = editor.app, editor, draft, ways_to_save
        self.has_asked = False  # since the editor was last on top

    def close(self, leave: Command) -> None:
        def leave_and_tell() -> None:
            leave()
            if self._draft.is_unsaved:
                self._app.tell(_("Your unsaved maze is kept under Own mazes."))

        self._once_kept(leave_and_tell, leave_anyway=leave)

    def delays(self, leave: Command) -> bool:
        """Not while waiting for the file or offering to save, so that the window can always be closed."""
        if self.has_asked or not self._draft.is_unsaved:
            return False
        self._once_kept(leave, leave_anyway=leave)
        return True

    def _once_kept(self, leave: Command, leave_anyway: Command) -> None:
        def decide(is_kept: bool) -> None:
            self.has_asked = False
            if is_kept:
                leave()
            else:
                self._offer_to_save(leave_anyway)

        self._draft.store()
        if self._draft.is_unsaved:
            self.has_asked = True
            wait_for(self._app, lambda report: self._draft.reaches_file(), decide)
        else:
            leave()

    def _offer_to_save(self, leave: Command) -> None:
        def leave_anyway() -> None:
            self.has_asked = True
            leave()

        app = self._app
        app.back(to=self._editor)
        choices = {**self._ways_to_save(), _("Close anyway"): leave_anyway}
        app.open(Dialog(app, _("This maze is not stored"), explain(app.database.trouble_message), choices))
        self.has_asked = True
