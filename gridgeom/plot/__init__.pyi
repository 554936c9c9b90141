from gridgeom.plot._draw import draw as draw, save as save
