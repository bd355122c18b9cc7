// Words that more than one page says.

export const progressInWords = ({ solved, placed, toPlace }) => (solved ? "✓ Solved" : `${Number(placed) || 0} of ${Number(toPlace) || 0} placed`);
