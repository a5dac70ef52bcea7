-- In a real Neovim: open the paper's trace, read the hover, take the quick-fix.

local function wait_for(what, condition)
  assert(vim.wait(10000, condition, 10), "timed out waiting for " .. what)
end

local function buffer_has(text)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"):find(text, 1, true) ~= nil
end

vim.filetype.add({ extension = { rps = "rps" } })
vim.lsp.config("refold", { cmd = { vim.env.REFOLD or "refold", "serve" }, filetypes = { "rps" } })
vim.lsp.enable("refold")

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
  local hover = client:request_sync("textDocument/hover", position, 5000).result.contents.value
  assert(hover:find("Kleene sequence", 1, true) and hover:find("x ↦ topof(x)", 1, true), hover)

  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  wait_for("the scheme", function()
    return buffer_has("if cleartop(x) then s else puttable(topof(x), clear(topof(x), s))")
  end)
  assert(not buffer_has("\r"), "a stray carriage return is in the buffer")
  wait_for("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)
  vim.cmd.write({ mods = { silent = true } })
end

print("The quick-fix works in Neovim.\n")
