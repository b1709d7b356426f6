-- Tidies pandoc's reading of a notebook, for the pages and the PDFs alike. Afterwards:
--   a cell is a Div.cell, with its id, and with its tags as further classes;
--   each <details> is a Div.fold, whose first block is a Div.summary;
--   a Div.output holds one form of the output, and the checker's boxes are gone;
--   a picture has its description as alt text; a heading has the id that Jupyter gives it.

local function is_html(element, pattern)
  return element.t:match("^Raw") and element.format == "html" and element.text:match(pattern)
end

-- Without raw_html, pandoc would fetch the page that an <iframe> points to.
local function read_html(text) return pandoc.read(text, "html+raw_html").blocks end

-- The blocks, with those between each pair of tags gathered in a Div.
local function gather(blocks, tag, class)
  local open = { pandoc.Blocks({}) }
  local function close()
    local inner = table.remove(open)
    open[#open]:insert(pandoc.Div(inner, { class = class }))
  end
  for _, block in ipairs(blocks) do
    if is_html(block, "^<" .. tag .. "[ >]") then
      table.insert(open, pandoc.Blocks({}))
    elseif not is_html(block, "^</" .. tag .. ">") then
      open[#open]:insert(block)
    elseif #open > 1 then
      close()
    end
  end
  while #open > 1 do close() end
  return open[1]
end

local function fold(blocks)
  blocks = gather(gather(blocks, "summary", "summary"), "details", "fold")
  return blocks:walk({ Div = function(div)
    local first = div.content[1]
    if div.classes[1] == "fold" and not (first and first.classes and first.classes[1] == "summary") then
      div.content:insert(1, pandoc.Div(pandoc.Plain("…"), { class = "summary" }))
      return div
    end
  end })
end

local function read_markdown(text)
  local format = "markdown_strict+pipe_tables+tex_math_dollars+backtick_code_blocks+intraword_underscores"
  return pandoc.read(text, format .. "+all_symbols_escapable+markdown_in_html_blocks").blocks
end

-- The richest form that needs no script: a picture, HTML, Markdown or LaTeX, or else plain text.
local function one_form(output)
  local forms = {}
  for _, block in ipairs(output.content) do
    local is_json = block.t == "CodeBlock" and block.classes[1] == "json" -- such as a widget's id
    forms[block.t == "RawBlock" and block.format or is_json and "json" or block.t] = block
  end
  local html = forms.html and forms.html.text or ""
  local is_checkers = html:match('^<div class="[^"]*" style="border%-left: 4px solid')
  if is_checkers or html:match('^<p class="logit%-still"') then return {} end
  if forms.Para then
    output.content = { forms.Para }
  elseif forms.html and not html:match("<script") then
    output.content = read_html(html)
  elseif forms.markdown or forms.latex or forms.tex then
    output.content = fold(read_markdown((forms.markdown or forms.latex or forms.tex).text))
  elseif forms.CodeBlock then
    output.content = { pandoc.CodeBlock((forms.CodeBlock.text:gsub("\27%[[%d;]*m", ""):gsub("%s+$", ""))) }
  else
    return {}
  end
  return output
end

local function tidy(div)
  if div.classes[1] == "output" then return one_form(div) end
  if div.classes[1] ~= "cell" then return nil end
  if div.classes[2] == "raw" then return {} end
  div.classes:extend(pandoc.json.decode(div.attributes.tags or "[]"))
  div.attributes = {}
  if div.classes[2] == "markdown" then div.content = fold(div.content) end
  return div
end

local function described(image)
  if image.attributes.alt then
    image.caption, image.attributes.alt = pandoc.Inlines(image.attributes.alt), nil
  end
  return image
end

-- Jupyter also takes <img>, and an environment such as \begin{align} with no dollars round it.
local function raw(element)
  if is_html(element, "^<img ") then
    local blocks = read_html(element.text)
    return element.t == "RawBlock" and blocks or pandoc.utils.blocks_to_inlines(blocks)
  elseif element.format == "tex" then
    local is_formula = element.text:match("^\\begin")
    local inline = is_formula and pandoc.Math("DisplayMath", element.text) or pandoc.Str(element.text)
    return element.t == "RawBlock" and pandoc.Para({ inline }) or inline
  end
end

local function heading(header)
  header.identifier = pandoc.utils.stringify(header):gsub("\194\160", " "):gsub(" ", "-")
  return header
end

-- In Jupyter, a macro that one formula defines holds for all later ones.
local DEFINITIONS = {
  "\\r?e?newcommand%s*{?\\%a+}?%s*%[?%d?%]?%s*%b{}", "\\def%s*\\%a+[#%d ]*%b{}", "\\DeclareMathOperator%*?%b{}%s*%b{}",
}
local macros = ""
local function expanded(text)
  for _, pattern in ipairs(DEFINITIONS) do
    text = text:gsub(pattern, function(definition)
      macros = macros .. definition .. "\n"
      return ""
    end)
  end
  if macros == "" or not text:match("%S") then return text end
  local is_read, document = pcall(pandoc.read, macros .. "\\[" .. text .. "\\]", "latex")
  if is_read then document:walk({ Math = function(last) text = last.text end }) end
  return text
end

-- What MathJax knows and pandoc does not, in other words. Colours are lost.
local REWORDED = {
  { "\\tag{(.-)}", "\\qquad\\text{(%1)}" },
  { "\\textcolor%b{}", "" },
  { "{%s*\\rm%f[%A]", "\\mathrm{" },
  { "{%s*\\bf%f[%A]", "\\mathbf{" },
}

-- TeX leaves a gap before a derivation's reasons, and pandoc does not.
-- For Typst, pandoc also writes \; as no space at all, \! as a whole letter's width, and \| as "parallel".
local function formula(math)
  math.text = expanded(math.text)
  if not math.text:match("%S") then return {} end
  for _, pair in ipairs(REWORDED) do math.text = math.text:gsub(pair[1], pair[2]) end
  math.text = math.text:gsub("&&", "&&\\qquad "):gsub("\\.", { ["\\;"] = "\\:", ["\\!"] = " ", ["\\|"] = "\\Vert " })
  return math
end

-- pandoc would take the columns' widths from the dashes under the headings.
local function natural_widths(grid)
  grid.colspecs = grid.colspecs:map(function(column) return { column[1] } end)
  return grid
end

-- Where a line of Chinese ends in the source, the text has no space.
local function joined_lines(inlines)
  local CHINESE = "[\227-\233\239][\128-\191][\128-\191]"
  for index = #inlines - 1, 2, -1 do
    local is_needless = inlines[index].t == "SoftBreak"
      and pandoc.utils.stringify(inlines[index - 1]):match(CHINESE .. "$")
      and pandoc.utils.stringify(inlines[index + 1]):match("^" .. CHINESE)
    if is_needless then inlines:remove(index) end
  end
  return inlines
end

return {
  { Div = tidy },
  { RawBlock = raw, RawInline = raw },
  { Image = described, Header = heading, Math = formula, Table = natural_widths, Inlines = joined_lines },
}
