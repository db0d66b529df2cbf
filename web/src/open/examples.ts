// One input for each kind of answer, in several of the formats.

export const EXAMPLES = [
  {
    label: "Contest input",
    text: `3 5
*...*
..*..
.....
2 4
.**.
....
0 0
`,
  },
  { label: "Mosaic", text: `10x9:c2c0c00a5c0f8d1c6d11b5d31b5b7a6b3b7b66e9b9b3a35f1` },
  {
    label: "Two solutions",
    text: `{
 "rules": "mosaic",
 "clues": [
  "...2...0..",
  ".00.5...0.",
  ".....8....",
  "1........1",
  "1..5....31",
  "..5..7.6..",
  "3..7..66..",
  "...9..9..3",
  ".35......1"
 ]
}`,
  },
  { label: "A misprint", text: `10x9:c2c0c00a5c0f8d1c6d11b5d31b5b9a6b3b7b66e9b9b3a35f1` },
  {
    label: "Minesweeper game",
    text: `12x9x20
HHHHHHHHHHHH
HHHHHHHHHHHH
HHH21123HHHH
HHH10001HHHH
HH210012HHHH
HH10001HHHHH
HH211122HHHH
HHHHHHHHHHHH
HHHHHHHHHHHH
`,
  },
];
