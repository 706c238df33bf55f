ALTER TABLE "backtest_questions" ALTER COLUMN "reason" SET DATA TYPE json USING CASE WHEN "reason" IS NOT NULL THEN json_build_object('message', "reason") END;--> statement-breakpoint
ALTER TABLE "backtests" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "chat_apps" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "pairings" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "experiments" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "mcp_servers" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "outbox" ALTER COLUMN "error" SET DATA TYPE json USING CASE WHEN "error" IS NOT NULL THEN json_build_object('message', "error") END;--> statement-breakpoint
ALTER TABLE "rounds" ALTER COLUMN "cause" SET DATA TYPE json USING CASE WHEN "cause" IS NOT NULL THEN json_build_object('message', "cause") END;--> statement-breakpoint
ALTER TABLE "triggers" ALTER COLUMN "problem" SET DATA TYPE json USING CASE WHEN "problem" IS NOT NULL THEN json_build_object('message', "problem") END;