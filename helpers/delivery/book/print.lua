-- After notebook.lua: turns a notebook into calls of style.typ's functions.
-- The metadata `name` is the notebook's file name. With `slides`, only the projector's steps are kept.

local name = ""

local function quoted(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%c", " ") .. '"' end
local function code(text) return pandoc.RawBlock("typst", text) end

local function call(start, blocks)
  return pandoc.Blocks({ code("#" .. start .. "[") }) .. blocks .. { code("]") }
end

local function anchor(place) return "#anchor(" .. quoted(name .. place) .. ")" end

local function unescaped(address)
  return (address:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

local function link(element)
  if element.target:match("^%a+:") then return nil end
  local target = unescaped(element.target):gsub("^#", function() return name .. "#" end)
  local start = pandoc.RawInline("typst", "#inner-link(" .. quoted(target) .. ")[")
  return pandoc.Inlines({ start }) .. element.content .. { pandoc.RawInline("typst", "];") }
end

-- pandoc leaves a text cell's HTML tags unread, so that 10<sup>3</sup> would be printed as 103.
local function with_html_read(cell)
  local has_html = false
  local function note(raw) has_html = has_html or (raw.format == "html" and not raw.text:match("^<!%-%-")) end
  cell:walk({ RawInline = note, RawBlock = note })
  if not (has_html and cell.classes[2] == "markdown") then return cell end
  local html = pandoc.write(pandoc.Pandoc(cell.content), "html", { html_math_method = "mathjax", wrap_text = "none" })
  cell.content = pandoc.read(html, "html+raw_html+tex_math_single_backslash").blocks
  return cell
end

-- Typst reads pictures from files. Nothing is fetched from the network or from outside the edition.
local function picture(image)
  local kind, content = pandoc.mediabag.lookup(image.src)
  local is_elsewhere = image.src:match("^%a+:") or unescaped("/" .. image.src):match("^//") or unescaped(image.src):match("%.%.[/\\]")
  if not content and (image.src:match("^data:") or not is_elsewhere) then
    local found
    found, kind, content = pcall(pandoc.mediabag.fetch, image.src)
    content = found and content
  end
  if not content then
    pandoc.log.warn(PANDOC_WRITER_OPTIONS.variables.missing:render() .. " " .. image.src)
    return image.caption
  end
  local path = pandoc.utils.sha1(content) .. (kind:match("svg") and ".svg" or "")
  assert(io.open(path, "wb")):write(content):close()
  local pixels = (image.attributes.width or ""):gsub("px$", "")
  local width = tonumber(pixels) and ", pixels: " .. tonumber(pixels) or ""
  return pandoc.RawInline("typst", "#picture(" .. quoted(path) .. ", " .. quoted(pandoc.utils.stringify(image.caption)) .. width .. ");")
end

local function summary_and_rest(fold)
  local rest = pandoc.Blocks(fold.content):clone()
  return rest:remove(1).content, rest
end

local function is_fold(block) return block and block.t == "Div" and block.classes[1] == "fold" end

-- The blocks with each answer replaced by what `take` returns for it.
-- Folds that follow one another are a prediction's options, and make one answer.
local function without_answers(blocks, take)
  return pandoc.Div(blocks):walk({ Blocks = function(inner)
    local shown, hidden, option = pandoc.Blocks({}), pandoc.Blocks({}), 0
    for index, block in ipairs(inner) do
      if not is_fold(block) then
        shown:insert(block)
      else
        local summary, rest = summary_and_rest(block)
        local more_follow = is_fold(inner[index + 1])
        if option > 0 or more_follow then
          option = option + 1
          shown:extend(call("option(" .. option .. ")", summary))
          rest = call("option(" .. option .. ")", call("strong", summary) .. { code("#linebreak()") } .. rest)
        end
        hidden:extend(rest)
        if not more_follow then
          shown:extend(take(hidden))
          hidden, option = pandoc.Blocks({}), 0
        end
      end
    end
    return shown
  end }).content
end

-- A cell that only hands an answer to the checker means nothing on paper.
local function is_for_typing(cell)
  if cell.classes[2] ~= "code" or #cell.content > 1 then return false end
  local rest = cell.content[1].text:gsub("%w+%.answer%([^\n]*None%)[^\n]*", ""):gsub("%w+%.progress%(%)", "")
  return not rest:match("%S")
end

local function chapter(cells)
  local blocks, answers, count = pandoc.Blocks({ code(anchor("")) }), pandoc.Blocks({}), 0
  local function to_the_end(hidden)
    count = count + 1
    local key = quoted(name) .. ", " .. count
    answers:extend(call("answer(" .. key .. ")", hidden))
    return { code("#see-answer(" .. key .. ")") }
  end
  for _, cell in ipairs(cells) do
    blocks:insert(code(anchor("#cell-id=" .. cell.identifier)))
    if not is_for_typing(cell) then blocks:extend(without_answers(cell.content, to_the_end)) end
  end
  return count == 0 and blocks or blocks .. call("answers", answers)
end

-- A step is a slide, and its answer is the next one. Code is not shown, as on the projector.
local function slides(cells)
  local blocks = pandoc.Blocks({})
  for _, cell in ipairs(cells) do
    if cell.classes:includes("slide") then
      if cell.classes[2] == "code" then cell.content:remove(1) end
      local later = pandoc.Blocks({})
      local shown = without_answers(cell.content, function(hidden)
        later:extend(call("slide", hidden))
        return {}
      end)
      if #shown > 0 then blocks:extend(call("slide", shown)) end
      blocks:extend(later)
    end
  end
  return blocks
end

local function heading(header)
  local place = header.identifier
  header.identifier = ""
  return { header, code(anchor("#" .. place)) }
end

local function output(div)
  if div.classes[1] == "output" and div.content[1] and div.content[1].t == "CodeBlock" then
    return call("printed", div.content)
  end
  return div.classes[1] == "output" and div.content or nil
end

function Pandoc(document)
  name = pandoc.utils.stringify(document.meta.name)
  local cells = pandoc.Blocks(document.blocks:map(with_html_read)):walk({ Image = picture, Link = link, Header = heading, Div = output })
  return pandoc.Pandoc((document.meta.slides and slides or chapter)(cells))
end
