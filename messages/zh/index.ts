import audit from './audit.json';
import chat from './chat.json';
import data from './data.json';
import files from './files.json';
import mcp from './mcp.json';
import permissions from './permissions.json';
import setup from './setup.json';
import shell from './shell.json';
import signIn from './sign-in.json';
import traces from './traces.json';
import ui from './ui.json';
import widgets from './widgets.json';

export const zh = { audit, chat, data, files, mcp, permissions, setup, shell, signIn, traces, ui, widgets };
