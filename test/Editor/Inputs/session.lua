-- Opens a.c, applies the first action on its warning, saves, and prints what
-- the editor shows on the way.
local function say(text) io.stdout:write(text, '\n') end

local function show(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end))
  say('warnings: ' .. count)
  for _, warning in ipairs(vim.diagnostic.get(0)) do
    say((warning.lnum + 1) .. ':' .. (warning.col + 1) .. ': ' .. warning.message)
  end
end

local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  local _, answer = next(vim.lsp.buf_request_sync(0, method, params, 120000))
  return answer.result
end

local function session()
  vim.cmd('edit a.c')
  vim.lsp.buf_attach_client(0, vim.lsp.start_client({ cmd = { 'refute', '--lsp' } }))
  show(2)
  for _, choice in ipairs({ { line = 4, action = 2 }, { line = 1, action = 1 } }) do
    local at = { line = choice.line, character = 0 }
    local actions = ask('textDocument/codeAction',
      { range = { start = at, ['end'] = at }, context = { diagnostics = {} } })
    say('action: ' .. actions[choice.action].title)
    vim.lsp.util.apply_workspace_edit(actions[choice.action].edit, 'utf-16')
    local before = #vim.diagnostic.get(0)
    vim.cmd('silent write')
    show(before - 1)
  end
  say(ask('textDocument/hover', { position = { line = 1, character = 6 } }).contents.value)
end

local ok, problem = pcall(session)
if not ok then say(problem) end
vim.cmd(ok and 'qall!' or 'cquit')
