-- What neovim_test.sh does in the editor. It works in Neovim 0.7 and later.
local function await(what, condition)
  assert(vim.wait(120000, condition, 5), 'gave up waiting for ' .. what)
end

local function messages()
  return table.concat(vim.tbl_map(function(d) return d.message end, vim.diagnostic.get(0)), '|')
end

local function edit(file)
  vim.cmd('edit ' .. file)
  await('the server', function() return vim.bo.omnifunc ~= '' end)
end

local function go_to(pattern)
  vim.cmd('1')
  assert(vim.fn.search(pattern, 'cW') > 0, 'there is no ' .. pattern)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, answer = next(vim.lsp.buf_request_sync(0, method, params, 120000))
  return answer.result
end

local function session()
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  edit('windows.fsm')
  await('an error', function() return messages():find("unknown state 'Idel'") end)
  go_to('Idel')
  assert(vim.diagnostic.get(0)[1].col == vim.fn.col('.') - 1, 'the error is misplaced')
  assert(ask('textDocument/completion').items[1].label == 'Idle')
  vim.lsp.buf.code_action()
  await('the fix', function() return messages() == '' end)
  local format = vim.lsp.buf.format or vim.lsp.buf.formatting_sync
  format({ timeout_ms = 120000 }, 120000)
  vim.cmd('write')

  edit('harvester.fsm')
  local harvester = vim.fn.bufnr()
  go_to([[= \zscylinder(]])
  local hover = ask('textDocument/hover').contents.value
  assert(hover:find('submachine cylinder(', 1, true), hover)
  vim.lsp.buf.definition()
  await('the jump', function() return vim.fn.expand('%:t') == 'cylinder.fsm' end)
  edit('cylinder.fsm')
  go_to([[^submachine \zscylinder]])

  vim.cmd('normal! ix')
  await("the importer's error", function() return #vim.diagnostic.get(harvester) > 0 end)
  vim.cmd('normal! x')
  await('its end', function() return #vim.diagnostic.get(harvester) == 0 end)

  vim.lsp.buf.rename('ram')
  await('the new name', function() return vim.fn.getline('.'):find('submachine ram') end)
  vim.cmd('wall')
end

local ok, problem = xpcall(session, debug.traceback)
io.stderr:write(problem or '')
vim.cmd(ok and 'qall!' or 'cquit')
