"""Point at a hex to see the path to it, click to go there, and right-drag to pan."""

from dataclasses import replace

import numpy as np
import pygame

from gridgeom import HexGrid, paths
from gridgeom.hex import Layout

COLORS = {1: "wheat", 3: "forestgreen", np.inf: "steelblue"}
terrain = np.random.default_rng(1).choice(list(COLORS), (40, 60), p=[0.6, 0.25, 0.15])
board = HexGrid(terrain, "odd-r")
navigator, unit, route = paths.Navigator(board), board.find(1), None
layout = Layout("pointy", size=24, origin=(30, 30))

pygame.init()
screen, clock, is_running = pygame.display.set_mode((800, 600)), pygame.time.Clock(), True
while is_running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            is_running = False
        elif event.type == pygame.MOUSEMOTION and event.buttons[2]:
            layout = replace(layout, origin=pygame.Vector2(layout.origin) + event.rel)
        elif event.type == pygame.MOUSEMOTION:
            cell = layout.from_pixel(event.pos)
            route = navigator.shortest_path(unit, cell) if cell in board else None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and route:
            unit, route = route.cells[-1], None

    screen.fill("black")
    for cell in board.intersection(layout.viewport((0, 0), screen.get_size())):
        pygame.draw.polygon(screen, COLORS[board[cell]], layout.corners(cell))
        pygame.draw.polygon(screen, "gray30", layout.corners(cell), width=1)
    if route and len(route.cells) > 1:
        pygame.draw.lines(screen, "red", False, layout.to_pixel(route.cells).tolist(), width=5)
    pygame.draw.circle(screen, "white", layout.to_pixel(unit), 12)
    pygame.display.flip()
    clock.tick(60)
