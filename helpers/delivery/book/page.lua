-- After notebook.lua and markup.lua: turns a notebook into the JSON that page.html.j2 needs.
-- It runs in a folder that has the edition in files/, and it fills pictures/ and sections/ there.

local page = pandoc.json.decode(PANDOC_WRITER_OPTIONS.variables.page:render(), false)
local translations = pandoc.json.decode(PANDOC_WRITER_OPTIONS.variables.translations:render())
local stringify = pandoc.utils.stringify
local LONG_FORMULA = 24 -- characters of TeX: in a line of text, a longer one may not fit a phone

local function gettext(text) return translations[text] or text end
local function html(text) return pandoc.RawBlock("html", text) end
local function escaped(text) return (text:gsub("[&<>\"]", function(c) return "&#" .. c:byte() .. ";" end)) end
local function quoted(path) return (path:gsub("[^%w/._~-]", function(c) return ("%%%02X"):format(c:byte()) end)) end
local function unquoted(address) return (address:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)) end
local function save(path, content) assert(io.open(path, "wb")):write(content):close() end
local function wrapped(start, blocks, finish) return pandoc.Blocks({ html(start), table.unpack(blocks) }) .. pandoc.Blocks(html(finish)) end
local function is_elsewhere(address) return address:match("^%a[%w+.-]*:") or address:match("^//") end

-- The name in the edition of a file that the notebook points to, or nil if that leads outside it.
local function in_edition(address)
  local parts = {}
  if address:match("^/") then return nil end
  for part in (page.name:gsub("[^/]*$", "") .. unquoted(address)):gmatch("[^/\\]+") do
    if part == ".." then
      if not table.remove(parts) then return nil end
    elseif part ~= "." then
      table.insert(parts, part)
    end
  end
  return table.concat(parts, "/")
end

local function content_of(name)
  if not name then return nil end
  local is_found, _, content = pcall(pandoc.mediabag.fetch, "files/" .. quoted(name))
  return is_found and content
end

-- A notebook's address becomes its page's. Other files are where the notebook app has them.
local function address_here(address)
  local path, place = address:match("^([^#]*)(.*)")
  local name = path ~= "" and not is_elsewhere(path) and in_edition(path)
  if not name then return address end
  if name == page.name and place ~= "" then return place end
  local stem = name:match("(.*)%.ipynb$")
  return page.root .. quoted(stem and "read/" .. stem .. ".html" or "app/files/" .. name) .. place
end

local function link(element)
  element.target = address_here(element.target)
  return element
end

local function raw_link(element)
  element.text = element.text:gsub(' href="([^"]*)"', function(address) return ' href="' .. address_here(address) .. '"' end)
  return element
end

local function picture(image)
  if #image.caption == 0 then image.attributes.alt = "" end
  if is_elsewhere(image.src) and not pandoc.mediabag.lookup(image.src) then return image end
  local content = select(2, pandoc.mediabag.lookup(image.src)) or content_of(in_edition(image.src))
  if not content then
    pandoc.log.warn(PANDOC_WRITER_OPTIONS.variables.missing:render() .. " " .. image.src)
    return image.caption
  end
  local name = pandoc.utils.sha1(content):sub(1, 12) .. (image.src:match("%.%w+$") or "")
  save("pictures/" .. name, content)
  image.src, image.attributes.loading = page.root .. "read/_book/pictures/" .. name, "lazy"
  -- With its size given, the page does not move when the picture arrives.
  local is_known, size = pcall(pandoc.image.size, content)
  if is_known and not (image.attributes.width or image.attributes.height or name:match("svg$")) then
    image.attributes.width, image.attributes.height = tostring(size.width), tostring(size.height)
  end
  return image
end

local function formula(math)
  if math.mathtype == "DisplayMath" then return pandoc.Span(math, { class = "formula scrolls" }) end
  if #math.text > LONG_FORMULA then return pandoc.Span(math, { class = "long-formula scrolls" }) end
end

local function division(div)
  if div.classes[1] == "fold" then
    local summary = pandoc.utils.blocks_to_inlines(div.content:remove(1).content)
    return wrapped("<details>", wrapped("<summary>", { pandoc.Plain(summary) }, "</summary>") .. div.content, "</details>")
  end
end

local function scrolling(block) return pandoc.Div(block, { class = "table scrolls" }) end

local function to_notebook(cell, text)
  local place = cell.identifier ~= "" and "#cell-id=" .. quoted(cell.identifier) or ""
  local address = page.root .. "app/notebooks/index.html?path=" .. quoted(page.name) .. place
  return '<a class="to-notebook" href="' .. address .. '">' .. escaped(text) .. "</a>"
end

local function output(div, cell)
  local first = div.content[1]
  local image = first and first.t == "Para" and #first.content == 1 and first.content[1]
  if not (image and image.t == "Image") then return { div } end
  local figure, caption = image.attributes.figure, ""
  image.attributes.figure = nil
  if #image.caption == 0 then
    image.caption, image.attributes.alt = pandoc.Inlines(gettext("A picture made by the code above")), nil
  end
  if figure == "still" then
    caption = to_notebook(cell, gettext("To move this figure, open the notebook"))
  elseif figure then
    caption = ('<button type="button" data-wake="%s">%s</button> <span role="status">%s</span> %s')
      :format(figure:match("%d+"), escaped(gettext("Make it live")),
        escaped(gettext("The first figure downloads Python, about 30 MB.")), to_notebook(cell, gettext("Open the notebook")))
  end
  caption = figure and "<figcaption>" .. caption .. "</figcaption>" or ""
  return wrapped("<figure>", { pandoc.Plain(image) }, caption .. "</figure>")
end

-- Code that only shows a figure or talks to the checker gives way to its picture, or to a link.
local function code_cell(cell)
  local source = cell.content:remove(1)
  local code, blocks = source.text, pandoc.Blocks({})
  local rest = code:gsub("%w+%.answer%([^\n]*None%)[^\n]*", ""):gsub("%w+%.progress%(%)", "")
  if rest:match("%S") and not (code:match("^figures%.[%w_]+%b()%s*$") and #cell.content > 0) then
    blocks:insert(pandoc.CodeBlock(code, { class = "python" }))
  end
  for _, div in ipairs(cell.content) do blocks:extend(output(div, cell)) end
  local task = code:match("%.check%(") and gettext("Do this in the notebook")
    or code:match("%.answer%(") and gettext("Check your answer in the notebook")
    or code:match("%.progress%(") and gettext("Open the notebook")
  if task then blocks:insert(html('<p class="task">' .. to_notebook(cell, task) .. "</p>")) end
  return blocks
end

local function as_html(blocks)
  local text = pandoc.write(pandoc.Pandoc(blocks), "html", { html_math_method = "mathml", wrap_text = "none" })
  -- For page.css: unlike TeX, browsers leave no room in k log p, and too much in an exponent.
  for _, sign in ipairs({ "%+", "−", "=" }) do text = text:gsub("<mo>(" .. sign .. ")</mo>", '<mo class="binary">%1</mo>') end
  text = text:gsub("<(m[io])>(′)", '<%1 class="prime">%2')
  return (text:gsub('<mrow>(<mi mathvariant="normal">%a+</mi><mo>&#8289;</mo></mrow>)', '<mrow class="function">%1'))
end

-- Pagefind indexes a file for each section and each term of the glossary, so that a result leads to its place.
-- Every Chinese character counts as a word, because the index and the browser would divide a sentence differently.
local record_count = 0
local function record(kind, title, lesson, address, blocks)
  local plain = pandoc.Blocks(blocks):walk({
    Div = function(div) return div.classes[1] == "fold" and {} or nil end, -- an excerpt gives no answer away
    Math = function(math) return pandoc.Str(math.text:match("[\\^_{]") and "…" or math.text) end,
    RawInline = function() return {} end,
    RawBlock = function() return {} end,
    Image = function() return {} end,
    CodeBlock = function() return {} end,
  })
  local function spaced(text) return (text:gsub("[\227-\233\239][\128-\191][\128-\191]", " %0 ")) end
  local about = { title = spaced(title), lesson = lesson, address = address }
  local text = ('<html lang="%s"><head><meta charset="utf-8">'):format(page.language)
  for _, key in ipairs({ "title", "lesson", "address" }) do
    text = text .. ('<meta data-pagefind-meta="%s[content]" content="%s">'):format(key, escaped(about[key]))
  end
  for name in pandoc.text.lower(title):gmatch("[^ ()][^()]*") do -- a Chinese term has the English in brackets
    text = text .. ('<meta data-pagefind-filter="%s[content]" content="%s">'):format(kind, escaped(name:gsub(" $", "")))
  end
  record_count = record_count + 1
  local body = pandoc.write(pandoc.Pandoc(plain), "html", { wrap_text = "none" })
  save(("sections/%s-%d.html"):format(pandoc.utils.sha1(page.name), record_count), text .. "</head><body>" .. spaced(body) .. "</body></html>")
end

local function record_terms(cell)
  cell:walk({ Plain = function(line)
    local term, last = line.content[1], line.content[#line.content]
    if term.t == "Strong" and last.t == "Link" then
      line.content:remove()
      record("term", stringify(term), stringify(last), last.target:sub(#page.root + 1), { line })
    end
  end })
end

local function record_sections(cells, title)
  local heading, place, blocks = title, "", pandoc.Blocks({})
  local function finish()
    if #blocks > 0 then record("heading", heading, title, quoted(page.address) .. place, blocks) end
  end
  for _, cell in ipairs(cells) do
    if cell.classes:includes("glossary") then
      record_terms(cell)
    elseif not cell.classes:includes("signpost") then
      for _, block in ipairs(cell.content) do
        if block.t == "Header" then
          finish()
          heading, place, blocks = stringify(block), "#" .. quoted(block.identifier), pandoc.Blocks({})
        end
        blocks:insert(block)
      end
    end
  end
  finish()
end

-- The paragraph under the title, for the front page's card, which is a link itself.
local function opening(cells)
  local blocks = pandoc.Blocks({})
  for _, cell in ipairs(cells) do
    if cell.classes[2] == "markdown" then blocks:extend(cell.content) end
  end
  local _, title = blocks:find_if(function(block) return block.t == "Header" end)
  local first = title and blocks[title + 1]
  if not (first and first.t == "Para") then return "" end
  local function nothing() return {} end
  local text = first.content:walk({ Link = function(inner) return inner.content end, Image = nothing, RawInline = nothing })
  return as_html({ pandoc.Plain(text) })
end

function Pandoc(document)
  local used, title, contents, has_route = {}, nil, pandoc.List(), false
  local cells = document.blocks:walk({
    Image = picture, Link = link, RawInline = raw_link,
    Header = function(header)
      while used[header.identifier] do header.identifier = header.identifier .. "-" end
      used[header.identifier] = true
      title = title or header.level == 1 and stringify(header) or nil
      return header
    end,
  })
  if not title then
    title = page.name:match("([^/]*)%.ipynb$")
    cells:insert(1, pandoc.Div(pandoc.Header(1, title, { id = "top" }), { class = "cell markdown" }))
  end
  record_sections(cells, title)
  local first_paragraph = opening(cells)

  local blocks = pandoc.Blocks({})
  for _, cell in ipairs(cells) do
    local is_short, classes = cell.classes:includes("short"), "cell"
    if cell.classes:includes("signpost") then
      local is_list = cell.content[1] and cell.content[1].t == "OrderedList"
      classes = is_list and "cell short route" or "cell signpost"
    elseif is_short then
      classes, has_route = "cell short", true
    end
    local function heading(header)
      if header.level == 2 then
        local text = header.content:walk({ Link = function(inner) return inner.content end })
        contents:insert({ place = quoted(header.identifier), html = as_html({ pandoc.Plain(text) }), short = false })
      end
      local anchor = '<a class="anchor" href="#%s" aria-label="%s"></a>'
      local label = escaped(gettext("Link to this heading"))
      header.content:insert(pandoc.RawInline("html", anchor:format(quoted(header.identifier), label)))
      return header
    end
    local content = cell.classes[2] == "code" and code_cell(cell) or cell.content
    content = content:walk({ Header = heading }):walk({ Math = formula, Div = division, Table = scrolling })
    if is_short and #contents > 0 then contents[#contents].short = true end
    local id = cell.identifier ~= "" and ' id="cell-id=' .. escaped(cell.identifier) .. '"' or ""
    blocks:extend(wrapped('<section class="' .. classes .. '"' .. id .. ">", content, "</section>"))
  end
  local made = { title = title, opening = first_paragraph, body = as_html(blocks), contents = contents, has_route = has_route }
  return pandoc.Pandoc({ html(pandoc.json.encode(made)) })
end
