// Words that more than one page says.

export function progressInWords({ solved, placed, toPlace, edited }) {
  const said = solved ? "✓ Solved" : `${Number(placed) || 0} of ${Number(toPlace) || 0} placed`;
  return edited ? `${said}, before an edit` : said;
}
