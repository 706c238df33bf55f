import type { Pairing } from '@/db/schema/chat-apps';
import { inWords, type Problem } from '@/i18n/problem';
import { errors as zhErrors } from '@/messages/zh/errors';
import { appNamed } from './apps/apps';

const en = (prefix: string) => ({
  paired: (name: string) => `This chat now speaks as ${name} in FinBayes. If that is not you, send ${prefix}unpair.`,
  help: [
    `Ask in plain words. Put ${prefix}quick, ${prefix}research or ${prefix}plan first to choose how it is answered.`,
    `${prefix}new starts a new conversation.`,
    `${prefix}stop stops the work in hand.`,
    `${prefix}unpair disconnects this chat.`,
  ].join('\n'),
  alreadyPaired: `This chat is already paired. To pair it with another account, send ${prefix}unpair first.`,
  unpaired: 'This chat is no longer paired.',
  fresh: 'Your next message starts a new conversation.',
  idle: 'Nothing is running.',
  stopped: 'Stopped.',
  problem: ({ message }: Problem) => message,
  failed: ({ message }: Problem) => `That failed: ${message}`,
  cutOff: 'FinBayes restarted while it was replying, so a message may be missing here. The web app has all of it.',
  notTaken: (opening: string) => `FinBayes could not take your message “${opening}”. Please send it again.`,
  noAnswer: 'The run ended with no answer.',
  onlyText: 'Only text is read here. Attach files in the FinBayes web app.',
  notWaiting: 'No such request is waiting. Send the whole command that a request shows.',
  decided: { approve: 'Approved.', reject: 'Rejected.', revise: 'The plan is being revised.' },
  tool: (name: string) => `${name} needs your approval:`,
  plan: 'This plan needs your approval:',
  checks: 'Checks:',
  answer: 'Reply with your answer.',
  choose: 'Reply with a number, or in your own words.',
  decide: (tag: string) => `${prefix}approve_${tag} to go ahead\n${prefix}reject_${tag} to refuse`,
  revise: (tag: string) => `${prefix}revise_${tag} and then what to change`,
});

export type Words = ReturnType<typeof en>;

const zh = (prefix: string): Words => ({
  paired: (name) => `此对话已绑定 FinBayes 账户 ${name}。如果这不是你，请发送 ${prefix}unpair。`,
  help: [
    `直接提问即可。在问题前加上 ${prefix}quick、${prefix}research 或 ${prefix}plan 可选择回答方式。`,
    `${prefix}new 开始新的对话。`,
    `${prefix}stop 停止当前的工作。`,
    `${prefix}unpair 解除绑定。`,
  ].join('\n'),
  alreadyPaired: `此对话已经绑定。要绑定其他账户，请先发送 ${prefix}unpair。`,
  unpaired: '已解除绑定。',
  fresh: '下一条消息将开始新的对话。',
  idle: '当前没有运行中的任务。',
  stopped: '已停止。',
  problem: (cause) => inWords(cause, zhErrors),
  failed: (cause) => `未能完成：${inWords(cause, zhErrors)}`,
  cutOff: 'FinBayes 在回复时重启了，这里可能缺少一条消息。完整内容可在网页中查看。',
  notTaken: (opening) => `FinBayes 未能接收你的消息“${opening}”，请重新发送。`,
  noAnswer: '运行已结束，但没有回答。',
  onlyText: '这里只能读取文字。请在 FinBayes 网页中添加附件。',
  notWaiting: '没有这项待处理的请求。请发送请求中给出的完整命令。',
  decided: { approve: '已批准。', reject: '已拒绝。', revise: '正在修改计划。' },
  tool: (name) => `${name} 需要你的批准：`,
  plan: '此计划需要你的批准：',
  checks: '验收标准：',
  answer: '请直接回复你的答案。',
  choose: '请回复序号，或直接作答。',
  decide: (tag) => `${prefix}approve_${tag} 批准\n${prefix}reject_${tag} 拒绝`,
  revise: (tag) => `${prefix}revise_${tag} 后接修改意见`,
});

/** What the bot says for itself, in the language that the person's browser had when they paired. */
export const wordsFor = ({ app, locale }: Pairing): Words => ({ en, zh })[locale](appNamed(app).prefix);
