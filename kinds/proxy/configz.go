package proxy

import "github.com/componentconfig/componentconfig/check"

// configzMoves says where a file has the values that /configz serves elsewhere from 1.31 to 1.35.
// In those releases, the modes share one pair of sync periods.
func configzMoves(served check.Value) map[string]string {
	periods := "IPTables"
	masquerade := "IPTables"
	switch served.Get("Mode").Text() {
	case "ipvs":
		periods = "IPVS"
	case "nftables":
		periods = "NFTables"
		masquerade = "NFTables"
	}
	return map[string]string{
		"SyncPeriod":               periods + ".SyncPeriod",
		"MinSyncPeriod":            periods + ".MinSyncPeriod",
		"Linux.MasqueradeAll":      masquerade + ".MasqueradeAll",
		"Linux.Conntrack":          "Conntrack",
		"Linux.OOMScoreAdj":        "OOMScoreAdj",
		"Windows.RunAsService":     "WindowsRunAsService",
		"DetectLocal.ClusterCIDRs": "ClusterCIDR",
	}
}
