-- After notebook.lua, for the pages: a notebook's own HTML may format text, and nothing more.
-- As a second guard, the page's Content-Security-Policy runs no script but ours.

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local TAGS = set_of([[a abbr b big blockquote br caption center cite code dd del details div dl dt em figcaption
  figure font h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p q s samp small span strike strong sub summary sup
  table tbody td tfoot th thead tr tt u ul var]])
local ATTRIBUTES = set_of("align alt color colspan dir figure height href id lang name rowspan start style title width")

local function is_script(address) return address:gsub("[%c ]", ""):lower():match("^javascript:") end

-- pandoc gives each tag by itself, but <pre>, <script>, <style> and comments with all that they hold.
local function raw(element)
  if element.format ~= "html" then return {} end
  local slash, tag, rest = element.text:match("^<(/?)(%w+)([^<>]*)>%s*$")
  if tag and TAGS[tag:lower()] then
    local kept = ""
    for name, value in rest:gsub("='([^'\"]*)'", '="%1"'):gmatch('([%w-]+)%s*=%s*"([^"]*)"') do
      if ATTRIBUTES[name:lower()] and not is_script(value) then kept = kept .. (' %s="%s"'):format(name, value) end
    end
    element.text = "<" .. slash .. tag .. kept .. ">"
    return element
  end
  if element.t == "RawBlock" and element.text:match("^<pre") then return pandoc.read(element.text, "html+raw_html").blocks end
  -- An embedded video or page becomes a link to it.
  local source = element.text:match("^<%a+[^>]* src=[\"'](https?://[^\"']+)")
  if source and tag and tag:lower() ~= "script" and not element.text:match("^<script") then
    local link = pandoc.Link(source, source)
    return element.t == "RawBlock" and pandoc.Para(link) or link
  end
  return {}
end

local function plain_attributes(element)
  if not element.attributes then return nil end
  if element.t == "Link" and is_script(element.target) then return element.content end
  local kept = {}
  for name, value in pairs(element.attributes) do
    if ATTRIBUTES[name] then table.insert(kept, { name, value }) end
  end
  element.attributes = kept
  return element
end

local function plain_table(grid)
  local function clean(part, rows)
    plain_attributes(part)
    for _, row in ipairs(rows) do
      plain_attributes(row)
      row.cells:map(plain_attributes)
    end
  end
  clean(grid.head, grid.head.rows)
  clean(grid.foot, grid.foot.rows)
  for _, body in ipairs(grid.bodies) do clean(body, body.head .. body.body) end
  return plain_attributes(grid)
end

return {
  { RawBlock = raw, RawInline = raw },
  { Block = plain_attributes, Inline = plain_attributes, Table = plain_table },
}
