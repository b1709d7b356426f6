// How the PDFs look. print.lua and the quiz write calls of these functions.

// The few words that the PDFs add, in the course's language.
#let words = json(bytes(sys.inputs.words))
#let language = sys.inputs.language
#let purple = rgb("#5b3fa3")
#let chinese = "Noto Sans SC GB2312"
#let largest-type = 26 // points, on a slide
#let horizontalrule = line(length: 100%, stroke: 0.5pt + gray)
#let sect = sym.inter // pandoc's name for ∩
#let divider() = horizontalrule

// Shrinks what is wider than the text, so that nothing is cut off.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})

#let common(title, body) = {
  set document(title: title)
  set text(font: ("Libertinus Serif", "DejaVu Sans", chinese), lang: language)
  set text(font: ((name: "Libertinus Serif", covers: "latin-in-cjk"), chinese, "DejaVu Sans")) if language == "zh"
  set par(leading: if language == "zh" { 0.85em } else { 0.65em })
  show math.equation: set text(font: ("New Computer Modern Math", chinese, "DejaVu Sans"))
  show raw: set text(font: ("DejaVu Sans Mono", chinese, "DejaVu Sans"))
  // The Chinese font has one weight, so bold is drawn with an outline.
  show selector.or(strong, heading): it => {
    show regex("\p{Han}+"): han => context text(stroke: 0.025em + text.fill, han)
    it
  }
  show heading: set text(fill: purple)
  show heading: set block(above: 1.5em, below: 0.9em)
  show link: set text(fill: purple)
  show math.equation.where(block: true): it => block(width: 100%, fitted(it))
  show quote.where(block: true): it => block(
    stroke: (left: 2pt + purple.lighten(50%)), inset: (left: 1em, y: 0.4em), it.body,
  )
  // Only a long table may run over two pages.
  show figure: it => context block(
    width: 100%, breakable: measure(it.body, width: 16cm).height > 8cm, it.body,
  )
  set table(inset: 0.5em, stroke: (_, row) => (bottom: if row == 0 { 0.8pt } else { 0.3pt + gray }))
  show table: set text(size: 0.9em)
  show table: set align(left)
  body
}

#let handout(title, body) = {
  set page(paper: "a4", margin: (x: 2.3cm, y: 2.3cm), numbering: "1")
  set text(size: 11pt)
  show: common.with(title)
  show heading.where(level: 1): it => pagebreak(weak: true) + it
  // At this size a line of 100 characters fits.
  show raw.where(block: true): set text(size: 7.4pt)
  show raw.where(block: true): it => if it.lang == none { it } else {
    block(width: 100%, fill: luma(245), inset: 5pt, radius: 2pt, it)
  }
  body
}

#let volume(title, body) = handout(title, {
  page(numbering: none, align(center + horizon, text(size: 30pt, fill: purple, title)))
  show outline.entry.where(level: 1): set block(above: 1.4em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  outline(depth: 2)
  body
})

#let deck(title, body) = {
  set page(paper: "presentation-16-9", margin: 1.4cm, numbering: "1", number-align: right)
  set text(size: 24pt)
  show: common.with(title)
  show raw.where(block: true): fitted
  body
}

// One page, in the largest type that fits. If even the smallest does not, the whole is scaled down.
#let slide(body) = page(layout(room => {
  let sized(size) = block(width: room.width, text(size: size * 1pt, body))
  let size = range(largest-type, 8, step: -1).find(size => measure(sized(size)).height <= room.height)
  let best = sized(if size == none { 8 } else { size })
  let share = calc.min(1, room.height / calc.max(measure(best).height, 1pt))
  block(height: room.height, align(horizon, if share == 1 { best } else { scale(share * 100%, reflow: true, best) }))
}))

// As wide as the text, unless that would be too tall for a page or larger than its pixels allow.
// On a full slide it shrinks much faster than the type, which stays readable.
#let picture(path, description, pixels: none) = box(layout(room => {
  let alt = if description != "" { description }
  let natural = measure(image(path))
  let is-slide = page.width > page.height
  let tallest = (page.height - 3.6cm) * if is-slide { calc.pow(text.size / (largest-type * 1pt), 4) } else { 1 }
  let widest = if pixels == none { 1.5 * natural.width } else { pixels * if is-slide { 1pt } else { 0.6pt } }
  image(path, alt: alt, width: calc.min(room.width, widest, natural.width * (tallest / natural.height)))
}))

#let printed(body) = context block(
  width: 100%, stroke: (left: 1pt + gray), inset: (left: 5pt, y: 3pt), above: 0.6em,
  breakable: measure(body).height > 6cm, fitted(body),
)
#let option(number, body) = pad(left: 1em, enum(numbering: "A.", start: number, body))

#let anchor(name) = [#metadata(none)#label(name)]
// A link to another lesson is plain text where this PDF does not hold that lesson.
#let inner-link(name, body) = context {
  let found = query(label(name))
  if found == () { body } else { link(found.first().location(), body) }
}

#let page-link(name, sentence, number) = context {
  let place = locate(label(name))
  let page = str(counter(page).at(place).first())
  link(place, sentence.replace("{number}", str(number)).replace("{page}", page))
}
#let see-answer(name, number) = block(above: 0.8em, {
  anchor(name + " asks " + str(number))
  text(size: 0.85em, page-link(name + " answers " + str(number), words.see, number))
})
#let answer(name, number, body) = {
  block(sticky: true, above: 1.5em, {
    anchor(name + " answers " + str(number))
    strong(page-link(name + " asks " + str(number), words.back, number))
  })
  body
}
#let answers(body) = {
  pagebreak(weak: true)
  heading(level: 2, words.answers)
  body
}

// A quiz's question stays on one page with its room to work.
#let question(title, body) = block(breakable: false, above: 1.6em, width: 100%, {
  block(strong(title))
  body
})
#let blank(label) = box[#label #box(width: 5cm, stroke: (bottom: 0.5pt))#h(1.5em)]
