"""The screens. A folder imports only those below it, and asks `app.go` for any other screen.

destinations.py                     the way to every screen
menus/
opening.py                          a file, a code or the clipboard, on its way to a screen
play/  editor/  learn/  preview/    these know nothing of each other
common/
"""
