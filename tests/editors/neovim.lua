-- In a real Neovim, set up as the manual says: fold the paper's trace, and rename across PDDL files.

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

local function buffer_has(text)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"):find(text, 1, true) ~= nil
end

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

for _, format in ipairs({ "unix", "dos" }) do
  local file = vim.fn.tempname() .. ".rps"
  local lines = vim.fn.readfile("samples/clearblock.rps")
  local ending = format == "dos" and "\r" or ""
  vim.fn.writefile(vim.tbl_map(function(line) return line .. ending end, lines), file)
  vim.cmd.edit(file)
  assert(vim.bo.fileformat == format)

  wait_for("the diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local diagnostic = vim.diagnostic.get(0)[1]
  assert(diagnostic.code == "scheme-found", diagnostic.message)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })

  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local hover = client:request_sync("textDocument/hover", position, 30000).result.contents.value
  assert(hover:find("Kleene sequence", 1, true) and hover:find("x ↦ topof(x)", 1, true), hover)
  assert(hover:find("puttable(topof(x), _)", 1, true) and not hover:find("base64", 1, true), hover)

  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  wait_for("the scheme", function()
    return buffer_has("if cleartop(x) then s else puttable(topof(x), clear(topof(x), s))")
  end)
  assert(not buffer_has("\r"), "a stray carriage return is in the buffer")
  wait_for("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)
  vim.cmd.write({ mods = { silent = true } })
end

local folder = vim.fn.tempname()
vim.fn.mkdir(folder)
for _, name in ipairs({ "domain.pddl", "clearblock-3.pddl" }) do
  vim.fn.writefile(vim.fn.readfile("samples/planning/clearblock/" .. name), folder .. "/" .. name)
end
vim.cmd.edit(folder .. "/domain.pddl")
vim.fn.search("cleartop")
wait_for("the highlighting", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  return token and token.type == "function"
end)
vim.lsp.buf.rename("free")
wait_for("the new name", function() return buffer_has("(free ?top)") end)
vim.cmd.edit(folder .. "/clearblock-3.pddl")
assert(buffer_has("(free ") and not buffer_has("cleartop"), "the problem has the old name")

print("Neovim works.\n")
