"""Reads the drawn window as a player would: by what colour is where."""

import numpy as np
import pygame
from pygame import Rect

from game.core.run import Origin
from tests.support import run_of


def play(game, text, fog=False):
    """Start a maze with reduced motion, so that every frame shows things where they come to rest."""
    game.app.change(reduced_motion=True)
    run = run_of(text)
    run.origin = Origin("custom", fog=fog)
    return game.play(run)


def pixels_in(game, rect):
    """By row, then column, then channel."""
    return pygame.surfarray.array3d(game.app.window.surface.subsurface(rect)).swapaxes(0, 1).astype(int)


def tile_pixels(game, tile, board=None, part=1.0):
    """A tile of the board, or the middle `part` of it."""
    camera = (board or game.scene.board).camera
    rect = Rect(0, 0, camera.tile * part, camera.tile * part)
    rect.center = camera.pixel(tile)
    return pixels_in(game, rect)


def matching(pixels, colour, tolerance=4):
    return np.abs(pixels - colour).max(axis=-1) <= tolerance


def tiles_with(game, colour, board=None):
    """The tiles that have some of a colour near their middle."""
    board = board or game.scene.board
    tiles = np.ndindex(board.maze.height, board.maze.width)
    return {tile for tile in tiles if matching(tile_pixels(game, tile, board, 0.6), colour).any()}


def is_plain(pixels, colour):
    return matching(pixels, colour).all()
