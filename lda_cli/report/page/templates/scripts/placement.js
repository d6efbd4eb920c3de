// Keeping marks and their labels readable where they crowd.

// Moves points that lie closer than `gap` apart, in small steps so that they keep their neighbours.
function spreadOut(points, gap) {
  // The tiny offsets give points that coincide a direction in which to part.
  const moved = points.map(([x, y], at) => [x + 1e-3 * gap * Math.cos(at), y + 1e-3 * gap * Math.sin(at)]);
  for (let round = 0; round < 40; round++) {
    moved.forEach((one, at) => {
      for (const other of moved.slice(0, at)) {
        const distance = Math.hypot(one[0] - other[0], one[1] - other[1]);
        if (distance >= gap) continue;
        for (const axis of [0, 1]) {
          const push = ((one[axis] - other[axis]) * (gap - distance)) / (3 * distance);
          one[axis] += push;
          other[axis] -= push;
        }
      }
    });
  }
  return moved;
}

// For each circle {x, y, radius, labelWidth} in a square, a side on which its label covers nothing, or undefined.
function labelSides(circles, square, labelHeight) {
  const taken = [];
  const isFree = ({ x, y, halfWidth }) => {
    const gaps = (other) => [Math.abs(other.x - x) - halfWidth, Math.abs(other.y - y) - labelHeight / 2];
    const inside = Math.min(x, square - x) > halfWidth && Math.min(y, square - y) > labelHeight / 2;
    return (
      inside &&
      circles.every((circle) => Math.hypot(...gaps(circle).map((gap) => Math.max(gap, 0))) >= circle.radius) &&
      taken.every((label) => gaps(label)[0] > label.halfWidth + 6 || gaps(label)[1] > labelHeight / 2)
    );
  };
  return circles.map(({ x, y, radius, labelWidth }) => {
    if (!labelWidth) return undefined;
    const halfWidth = labelWidth / 2;
    const [across, down] = [radius + halfWidth + 3, radius + labelHeight / 2 + 3];
    const place = [
      { side: "bottom", x, y: y + down, halfWidth },
      { side: "top", x, y: y - down, halfWidth },
      { side: "right", x: x + across, y, halfWidth },
      { side: "left", x: x - across, y, halfWidth },
    ].find(isFree);
    if (place) taken.push(place);
    return place?.side;
  });
}
