"""Leaving the editor. A maze is called kept only once it is on disk, or else the player can save it."""

from collections.abc import Callable, Mapping

from game.i18n.translations import _, explain
from game.ui.scene import Scene
from game.ui.scenes.common.dialog import Dialog
from game.ui.scenes.editor.draft import Draft

Command = Callable[[], object]


class Closing:
    def __init__(
        self, editor: Scene, draft: Draft, ways_to_save: Callable[[], Mapping[str, Command]]
    ) -> None:
        self._app, self._editor, self._draft, self._ways_to_save = editor.app, editor, draft, ways_to_save
        self.has_asked = False  # since the editor was last on top

    def close(self, leave: Command) -> None:
        if not self._is_kept():
            self._offer_to_save(leave)
            return
        leave()
        if self._draft.is_unsaved:
            self._app.tell(_("Your unsaved maze is kept under Own mazes."))

    def delays(self, leave: Command) -> bool:
        """Not while the offer to save is showing, so that the window can always be closed."""
        if self.has_asked or self._is_kept():
            return False
        self._offer_to_save(leave)
        return True

    def _is_kept(self) -> bool:
        self._draft.store()
        return not self._draft.is_unsaved or self._draft.reaches_file()

    def _offer_to_save(self, leave: Command) -> None:
        def leave_anyway() -> None:
            self.has_asked = True
            leave()

        app = self._app
        app.back(to=self._editor)
        choices = {**self._ways_to_save(), _("Close anyway"): leave_anyway}
        app.open(Dialog(app, _("This maze is not stored"), explain(app.database.trouble_message), choices))
        self.has_asked = True
