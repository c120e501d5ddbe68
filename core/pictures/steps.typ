// Titles hold users' names, so they stay strings. Only our own formulas are evaluated.
#set page(width: auto, height: auto, margin: 10pt, fill: white)
#set text(size: 12pt)
#set par(spacing: 7pt)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): set block(above: 7pt, below: 12pt)

#for (place, step) in json(bytes(sys.inputs.steps)).enumerate(start: 1) {
  block(width: 230pt, strong(str(place) + ". " + step.title))
  math.equation(block: true, eval(step.maths, mode: "math"))
}
