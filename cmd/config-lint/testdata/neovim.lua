-- What a user does in TestNeovim, with Neovim's own keys. It runs as a coroutine, so that the editor can take them.
local session

local function await(what, is_done)
  for _ = 1, 3000 do
    if is_done() then
      return
    end
    vim.defer_fn(function() coroutine.resume(session) end, 10)
    coroutine.yield()
  end
  error('there was no ' .. what .. ' in:\n' .. table.concat(vim.fn.getline(1, '$'), '\n'))
end

local function faults() return vim.diagnostic.get(0) end

local function a_window_shows(text)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    return table.concat(lines, '\n'):find(text, 1, true) ~= nil
  end)
end

local function work()
  vim.cmd.edit('kubelet.d/10-pods.conf')
  assert(vim.bo.filetype == 'yaml', 'a drop-in is taken for ' .. vim.bo.filetype)
  await('diagnostic', function() return #faults() > 0 end)
  local fault = faults()[1]
  assert(fault.code == 'unknown-field' and fault.lnum == 3 and fault.col == 0 and fault.end_col == 7, vim.inspect(fault))

  -- This stands in for the menu of fixes, and takes the first.
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.api.nvim_input('4G0gra')
  await('fix', function() return #faults() == 0 end)

  vim.api.nvim_input('K')
  await('hover', function() return a_window_shows('`64`, from `10-pods.conf:4`') end)

  vim.api.nvim_input('opodPi<C-x><C-o>')
  await('completion', function() return vim.fn.getline(5):find('podPidsLimit', 1, true) ~= nil end)
  vim.api.nvim_input('4096<Esc>')
  await('end of typing', function() return vim.fn.mode() == 'n' end)
  vim.cmd.write()
end

session = coroutine.create(function()
  local ok, problem = pcall(work)
  if not ok then
    io.stderr:write(problem, '\n')
  end
  vim.cmd(ok and 'quitall!' or 'cquit!')
end)
vim.schedule(function() coroutine.resume(session) end)
